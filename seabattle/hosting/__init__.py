"""What a host does with an installation: open it, back it up, restore it and move it."""

from seabattle.hosting.declarations import load_declarations

load_declarations()
