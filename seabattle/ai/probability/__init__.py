"""Where the ships afloat are likely to be, given the answers so far.

- `counting` gives each square's chance, for hints and reviews. It hands the work to `few_ships`,
  to `fleet_builder` and `sampling`, or to `many_ships`.
- `beliefs` gives a quicker estimate for the computer's moves, allowing for the `habits` of people.
- Both start from a chart reduced by `positions`, split it into `cases`, and use the `tables`.
"""
