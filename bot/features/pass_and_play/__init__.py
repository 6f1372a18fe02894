"""Two people on one device."""
