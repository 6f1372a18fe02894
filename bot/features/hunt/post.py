"""What an open hunt's post says. All of it is public, and it pings nobody."""

from discord import ButtonStyle

from bot.screens.controls import Action, Control
from bot.screens.names import plain
from bot.screens.screen import Button, Screen, lines
from bot.screens.wording import dotted, relative, rules_text, small
from renderers import describe_fleet
from renderers.hunt import hunt_picture
from renderers.words import shots_text
from seabattle.community.hunt_posts import Bulletin
from seabattle.language import _, ngettext
from seabattle.model.hunts import HuntScore


def title() -> str:
    return _("**Open hunt**")


def join_control(hunt_id: int) -> Control:
    return Control(Action.JOIN_HUNT, hunt_id)


def new_hunt(hunt_id: int) -> Button:
    return Button(_("New hunt"), Control(Action.NEW_HUNT, hunt_id), ButtonStyle.success)


def post(bulletin: Bulletin) -> Screen:
    hunt, best = bulletin.hunt, bulletin.best
    files = [hunt_picture(hunt.rules, bulletin.fleet, best[0].shots if best else None)]
    if hunt.closed_at:
        closed = _("closed {when}", when=relative(hunt.closed_at))
        text = lines(
            dotted(title(), rules_text(hunt.rules), closed),
            _winners(bulletin),
            _standings(bulletin),
            _hidden_by(bulletin),
            small(describe_fleet(bulletin.fleet)),
        )
        return Screen(text, [[new_hunt(hunt.id)]], files)
    closes = _("closes {when}", when=relative(hunt.timer.deadline))
    text = lines(
        dotted(title(), rules_text(hunt.rules), closes),
        _hidden_by(bulletin),
        _("One fleet for everyone, and one go each. Fewest shots wins."),
        _standings(bulletin) or _("Nobody has finished yet. Be the first!"),
        small(_still_hunting(bulletin.tally.joined - bulletin.tally.finished)),
        None if hunt.place.has_bot else small(_how_to_refresh()),
    )
    join = Button(_("Join the hunt"), join_control(hunt.id), ButtonStyle.success)
    return Screen(text, [[join]], files)


def _how_to_refresh() -> str:
    return _("Here, **Join the hunt** also updates this post, and shows the result once it is due.")


def _hidden_by(bulletin: Bulletin) -> str | None:
    if bulletin.hider:
        return _("**{name}** hid these ships.", name=plain(bulletin.hider))
    return _("A player hid these ships.") if bulletin.hunt.is_hand_placed else None


def _winners(bulletin: Bulletin) -> str:
    if not bulletin.best:
        return _("This hunt has no winner.")
    first, winners = bulletin.best[0], bulletin.tally.winners
    if winners == 1:
        return _("🏆 **{winner} wins!**", winner=plain(first.name))
    return ngettext(
        "🏆 **{count} hunter shares the win!**", "🏆 **{count} hunters share the win!**", winners
    )


def _standings(bulletin: Bulletin) -> str:
    def row(score: HuntScore) -> str:
        mark = "👑" if bulletin.hunt.is_closed and score.place == 1 else f"`{score.place}.`"
        return dotted(f"{mark} {plain(score.name)}", shots_text(score.shots))

    more = bulletin.tally.finished - len(bulletin.best)
    rest = ngettext("and {count} more", "and {count} more", more) if more > 0 else None
    return lines(*map(row, bulletin.best), small(rest))


def _still_hunting(count: int) -> str | None:
    if not count:
        return None
    return ngettext("{count} hunter is still at sea.", "{count} hunters are still at sea.", count)
