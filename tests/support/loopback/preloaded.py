"""What every forked bot starts with: the imports and tables that no setting affects."""

import gc
from functools import cache
from importlib import import_module

import renderers
from seabattle import locales
from tests.support.databases import empty_file

renderers.warm_up = cache(renderers.warm_up)  # Or each copy would draw the same games again.
for module in ("bot.cli", "bot.runtime.process", "tests.support.loopback.forking"):
    import_module(module)
for code in locales.available():
    locales.find_language(code)
renderers.warm_up()
empty_file()  # For all that a first migration imports. Each bot still makes its own tables.
gc.freeze()
