"""A member's career: points for every game that they finish, a rank, and medals."""
