"""Pictures with no grid: graphs, a banner, a calendar, a profile, a podium and a bracket."""
