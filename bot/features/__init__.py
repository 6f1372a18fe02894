"""One folder for each feature, with its commands, handlers and screens.

`commands`, `routes` and `presenters` list them all. `game` has what every mode shares.
"""
