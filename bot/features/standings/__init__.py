"""Stats, leaderboards, seasons and the champion role."""
