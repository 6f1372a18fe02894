"""What happens on each command, button and form."""
