"""What Discord and the page both say and offer, by feature. Bold is marked as `**bold**`.

Every module is imported here, so that each mode's `GameWords` is declared.
"""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
