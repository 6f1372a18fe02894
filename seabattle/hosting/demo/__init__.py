"""The demo's simulated members, and the weeks that they have already played."""
