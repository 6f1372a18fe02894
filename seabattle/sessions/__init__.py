"""Playing. `session.enter` is the one way into a game, and each change is one transaction."""
