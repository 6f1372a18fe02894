"""Rules, controls and tips."""
