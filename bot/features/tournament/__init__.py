"""Knockout tournaments: the post, its buttons, the games, and what moves them on."""
