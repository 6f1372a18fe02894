"""Pictures with no grid: graphs, the daily's banner, a podium and a bracket."""
