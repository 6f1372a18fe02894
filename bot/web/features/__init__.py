"""The page's scenes and commands, in a module for each feature.

Every module is imported here, so that its commands and subjects are declared.
"""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
