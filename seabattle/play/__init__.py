"""One game, of any mode. `session.enter` is the way in, and each change is one transaction."""
