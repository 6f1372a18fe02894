"""Passing each interaction to its handler, and making sure that it is always answered."""
