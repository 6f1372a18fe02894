"""What every kind of event shares, the weekly night, and a folder for each kind."""
