"""Commands that act on whatever a member is playing now: a game, a raid or training."""
