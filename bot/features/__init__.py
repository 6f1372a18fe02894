"""One folder for each feature, with its commands, handlers and screens.

`commands` and `routes` list them all. `game` has what every mode shares.
"""

# Importing a presenter registers it for its mode.
from .computer import presenter as _computer  # noqa: F401
from .daily import presenter as _daily  # noqa: F401
from .duel import presenter as _duel  # noqa: F401
from .hunt import presenter as _hunt  # noqa: F401
from .pass_and_play import presenter as _pass_and_play  # noqa: F401
from .tournament import presenter as _tournament  # noqa: F401
