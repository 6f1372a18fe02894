"""Play someone: finding an opponent, inviting a friend, and the duels that follow."""
