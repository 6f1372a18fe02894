"""The first screen, which offers whatever a member can play just now."""
