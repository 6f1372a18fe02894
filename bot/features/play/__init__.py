"""One game in any mode: starting, placing, firing and resigning. It imports no other feature."""
