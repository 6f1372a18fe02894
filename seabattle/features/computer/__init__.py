"""Playing the computer: its moves, members' records, and what Nemesis remembers."""

COMPUTER_MODE = "computer"
"""The stored name of its mode."""
