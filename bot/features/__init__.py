"""Discord's commands, handlers and screens, in a folder for each feature.

A feature declares its buttons with `@action`, and its modes' screens with `Presenter`. Every module
is imported here, so that neither needs a list.
"""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
