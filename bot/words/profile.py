"""What a member's profile says: their rank, their medals and their latest dailies."""

from renderers.cards.profile import MedalShown, ProfileCard
from seabattle.features.career import medals
from seabattle.features.career.feats import POINTS_FOR_PLAYING, POINTS_FOR_WINNING
from seabattle.features.career.medals import MEDALS, Medal
from seabattle.features.career.profiles import Profile
from seabattle.features.career.ranks import next_rank, rank_for
from seabattle.language import _

from .archive import day_cell
from .career import to_next_rank
from .offers import Offer, Tone
from .stats import streaks_text
from .terms import dotted, points_text


def profile_card(name: str, profile: Profile) -> ProfileCard:
    """What a profile shows, as a picture or in text mode."""
    points, earned = profile.career.points, medals.earned(profile.career.feats)
    rank, above = rank_for(points), next_rank(points)
    return ProfileCard(
        name,
        rank.number,
        rank.title.translated(),
        (points - rank.points) / (above.points - rank.points) if above else 1,
        dotted(points_text(points), to_next_rank(points)),
        [MedalShown(one.emblem, one.title.translated(), one in earned) for one in MEDALS],
        list(map(day_cell, profile.days)),
    )


def medals_text(profile: Profile) -> str:
    earned = len(medals.earned(profile.career.feats))
    return _("Medals: {earned} of {all}", earned=earned, all=len(MEDALS))


def profile_summary(profile: Profile) -> str:
    streaks = streaks_text(profile.streak, profile.best_streak) if profile.best_streak else None
    return dotted(medals_text(profile), streaks)


def medals_listed(profile: Profile) -> list[tuple[str, str, str]]:
    """Each medal's mark, title and how it is earned, those that the member has first."""
    earned = medals.earned(profile.career.feats)
    return [
        ("🏅" if one in earned else "▫️", one.title.translated(), _how_to_earn(one, profile))
        for one in sorted(MEDALS, key=lambda one: one not in earned)
    ]


def _how_to_earn(medal: Medal, profile: Profile) -> str:
    """What a medal is for, with the member's count so far if it takes several goes."""
    done = profile.career.feats[medal.feat]
    return dotted(
        medal.how.translated(), f"{done}/{medal.times}" if 0 < done < medal.times else None
    )


def how_points_are_earned() -> str:
    return _(
        "A game played to the last ship earns {played} points, and a win without hints {won} more.",
        played=POINTS_FOR_PLAYING,
        won=POINTS_FOR_WINNING,
    )


def share_profile_offer(user_id: int) -> Offer:
    return Offer("share-profile", _("Share"), {"member": user_id}, Tone.STRONG)
