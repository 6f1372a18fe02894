"""What a result says about the career of a member who played."""

from seabattle.features.career.medals import MEDALS
from seabattle.features.career.ranks import next_rank, rank_for
from seabattle.language import _
from seabattle.model import CareerGain

from .terms import dotted


def gain_text(gain: CareerGain) -> str:
    """What a game did for a career, in one short line."""
    rank = rank_for(gain.total)
    if rank.points > gain.total - gain.points:
        progress = _("Promoted to **{rank}**!", rank=rank.title)
    else:
        progress = dotted(f"{rank.title.translated()} +{gain.points}", to_next_rank(gain.total))
    titles = [one.title.translated() for one in MEDALS if one.name in gain.medals]
    others = f" +{len(titles) - 1}" if titles[1:] else ""
    return dotted(progress, f"🏅 {titles[-1]}{others}" if titles else None)


def short_gain_text(gain: CareerGain) -> str:
    """The same in a few characters, for a line that two players share."""
    medals = "🏅" * len(gain.medals)
    return f"{rank_for(gain.total).title.translated()} +{gain.points} {medals}".strip()


def to_next_rank(points: int) -> str | None:
    above = next_rank(points)
    # Translators: the career points still needed for a rank, as in "60 to Ensign".
    return above and _("{points} to {rank}", points=above.points - points, rank=above.title)
