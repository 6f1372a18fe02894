"""How members compare: leaderboards, stats, champions and spreadsheets."""
