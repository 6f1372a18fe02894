from seabattle.engine import Chart, Outcome


def plural(count: int, noun: str) -> str:
    """The count with its English noun, which must have a regular plural."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('s', 'x', 'ch', 'sh')) else 's'}"


_SHARE_EMOJI = {Outcome.MISS: "🟦", Outcome.HIT: "🔥", Outcome.SUNK: "💥"}


_SHARE_ROW = 10


def share_line(chart: Chart) -> str:
    """A result as emoji, one for each shot in order and ten to a row. It gives away no square."""
    emoji = [_SHARE_EMOJI[shot.outcome] for shot in chart.shots]
    starts = range(0, len(emoji), _SHARE_ROW)
    return "\n".join("".join(emoji[start : start + _SHARE_ROW]) for start in starts)
