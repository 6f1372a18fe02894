"""What every forked bot starts with: the imports and tables that no setting affects."""

import gc
from functools import cache
from importlib import import_module

import renderers
from bot.web.assets import load_assets
from seabattle import locales
from seabattle.language import weekday_name
from tests.support.databases import empty_file

renderers.warm_up = cache(renderers.warm_up)  # Or each copy would draw the same games again.
for module in ("bot.cli", "bot.runtime.process", "psycopg", "tests.support.loopback.forking"):
    import_module(module)
for code in locales.available():
    with locales.in_language(code):
        weekday_name(0)  # For Babel's data.
renderers.warm_up()
load_assets()
empty_file()  # For all that a first migration imports. Each bot still makes its own tables.
gc.freeze()
