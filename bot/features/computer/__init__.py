"""Playing the computer, with hints."""
