"""Practising Sonar."""
