"""Practising Sonar at any time, with hints. Its reasoning is in `seabattle/ai/sonar`."""

PRACTICE = "practice"
"""The stored name of its mode."""
