"""What a server's managers use, and the welcome that a new server gets."""
