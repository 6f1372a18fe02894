"""Open hunts: a posted fleet that anyone may hunt once, in private."""
