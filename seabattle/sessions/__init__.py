"""One module per use case. Each change to a game is one transaction."""
