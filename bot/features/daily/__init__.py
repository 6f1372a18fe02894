"""The daily fleet, and each server's post."""
