"""Pictures of a game's grids: the setup, a turn, the result, the replay and heat maps."""
