"""What each kind of event, and a game in it, says and offers."""
