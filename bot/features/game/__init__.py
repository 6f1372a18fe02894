"""What every mode shares: the board, firing, looking and resigning."""
