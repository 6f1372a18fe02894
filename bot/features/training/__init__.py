"""Training: finding the best shot in a set position."""
