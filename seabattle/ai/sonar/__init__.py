"""Sonar, in which each row and column shows how many ship squares it holds.

`clues` reduces a chart to what matters, `reasons` finds certain squares as a person would,
`explaining` words them, `dealing` makes fleets that they solve, and `counting` gives exact chances.
"""
