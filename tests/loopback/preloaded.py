"""What every forked bot starts with: the imports and tables that no setting affects."""

import gc
from importlib import import_module

from renderers import warm_up
from seabattle import locales

for module in ("alembic.command", "bot.cli", "bot.runtime.process", "tests.loopback.forking"):
    import_module(module)
for code in locales.available():
    locales.find_language(code)
warm_up()
gc.freeze()
