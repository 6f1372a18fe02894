"""Open hunts: one fleet that anyone in a channel may hunt once before it closes."""
