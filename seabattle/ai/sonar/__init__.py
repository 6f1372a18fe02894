"""Sonar, in which each row and column shows how many ship squares it holds.

`clues` reduces a chart to what matters, `reasons` finds certain squares as a person would, `dealing`
makes fleets that such reasons solve, and `counting` gives each square's exact chance.
"""
