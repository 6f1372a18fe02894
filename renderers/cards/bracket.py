"""A bracket's picture: a tree from the last 16 on, and before that a list of undecided pairings."""

from itertools import pairwise

from PIL import Image

from renderers.bracket_words import Meeting, Names, Rounds, describe_bracket, round_name
from renderers.drawing import marks
from renderers.drawing.layout import (
    BAND_HEIGHT,
    WIDTH,
    draw_card,
    overlay_centred,
    titled_image,
    write_note,
)
from renderers.drawing.lettering import can_draw, cut_short, text_width, write
from renderers.drawing.marks import mark_sprite
from renderers.drawing.palette import (
    GOLD,
    MUTED,
    NIGHT,
    ORANGE,
    PALE,
    PANEL,
    RAISED,
    STEEL,
    WHITE,
    blend,
)
from renderers.pictures import Picture, png
from seabattle.language import _, ngettext

_MOST_COLUMNS = 4
_MARGIN, _TREE_GAP, _LIST_GAP = 10, 16, 8
_LINE, _CARD, _ROW = 32, 68, 78
_TITLE, _BANNER = 42, 96
_NAME_SIZE, _SMALLEST_NAME = 25, 21
_SEED_ROOM, _SCORE_ROOM = 34, 28
_QUIET = blend(PANEL, RAISED, 0.5)


def bracket_picture(rounds: Rounds, names: Names) -> Picture:
    """Draw a bracket. A name that the font cannot draw appears as its seed, such as #5."""
    image = _tree(rounds[-_MOST_COLUMNS:], names) if _fits_a_tree(rounds) else _list(rounds, names)
    write_note(image, ngettext("{count} player", "{count} players", len(names)))
    return Picture(png(image), "bracket.png", describe_bracket(rounds, names))


def shown_as_numbers(rounds: Rounds, names: Names) -> list[int]:
    """The seeds in the picture whose names it cannot draw."""
    shown = rounds[-_MOST_COLUMNS:] if _fits_a_tree(rounds) else list(_undecided(rounds).values())
    seeds = {seed for meetings in shown for meeting in meetings for seed in meeting.seeds if seed}
    return sorted(seed for seed in seeds if not can_draw(names[seed]))


def _fits_a_tree(rounds: Rounds) -> bool:
    return all(one.winner is not None for early in rounds[:-_MOST_COLUMNS] for one in early)


def _undecided(rounds: Rounds) -> dict[int, list[Meeting]]:
    """The undecided pairings, by round. Everyone who is still in is in exactly one of them."""
    found = {
        2 * len(meetings): [one for one in meetings if one.winner is None and any(one.seeds)]
        for meetings in rounds
    }
    return {round_of: meetings for round_of, meetings in found.items() if meetings}


def _list(rounds: Rounds, names: Names) -> Image.Image:
    sections, width = _undecided(rounds), _card_width(_MOST_COLUMNS, _LIST_GAP)
    heights = [_TITLE + _ROW * -(-len(one) // _MOST_COLUMNS) for one in sections.values()]
    image, top = titled_image(_("TOURNAMENT"), ORANGE, BAND_HEIGHT + sum(heights)), BAND_HEIGHT
    for (round_of, meetings), height in zip(sections.items(), heights, strict=True):
        at = (_MARGIN + 2, top + _TITLE // 2)
        write(image, at, round_name(round_of), 24, PALE, bold=True, room=WIDTH - 2 * _MARGIN)
        for index, meeting in enumerate(meetings):
            row, column = divmod(index, _MOST_COLUMNS)
            left = _MARGIN + column * (width + _LIST_GAP)
            _draw_meeting(image, left, top + _TITLE + row * _ROW, width, meeting, names)
        top += height
    return image


def _tree(rounds: Rounds, names: Names) -> Image.Image:
    champion, width = rounds[-1][0].winner, _card_width(len(rounds), _TREE_GAP)
    top, height = BAND_HEIGHT + _TITLE + (_BANNER if champion else 0), _ROW * len(rounds[0])
    image = titled_image(_("TOURNAMENT"), GOLD if champion else ORANGE, top + height)
    if champion:
        _draw_champion(image, _shown_name(champion, names))
    links = []
    for column, meetings in enumerate(rounds):
        left, room = _MARGIN + column * (width + _TREE_GAP), height // len(meetings)
        at, title = (left + width / 2, top - _TITLE / 2), round_name(2 * len(meetings))
        write(image, at, title, 24, PALE, "m", bold=True, room=width)
        for slot, meeting in enumerate(meetings):
            middle = top + slot * room + (room - _ROW + _CARD) // 2
            if len(meetings) > 1:
                onwards = middle + (-room if slot % 2 else room) // 2
                links.append((bool(meeting.winner), left + width, middle, onwards))
            _draw_meeting(image, left, middle - _CARD // 2, width, meeting, names)
    # Two links share their last stretch, so the taken ones go on top.
    for is_taken, left, start, end in sorted(links):
        _draw_link(image, left, start, end, is_taken=is_taken)
    return image


def _card_width(columns: int, gap: int) -> int:
    return (WIDTH - 2 * _MARGIN - gap * (columns - 1)) // columns


def _draw_link(image: Image.Image, left: int, start: int, end: int, *, is_taken: bool) -> None:
    bend = left + _TREE_GAP // 2
    corners = [(left, start), (bend, start), (bend, end), (left + _TREE_GAP, end)]
    for (x0, y0), (x1, y1) in pairwise(corners):
        box = (x0 - 1, min(y0, y1) - 1, x1 + 1, max(y0, y1) + 1)
        image.paste(PALE if is_taken else STEEL, box)


def _draw_meeting(
    image: Image.Image, left: int, top: int, width: int, meeting: Meeting, names: Names
) -> None:
    """Draw a pairing's card, outlined if under way. A loser is struck out, not just coloured."""
    is_on = all(meeting.seeds) and meeting.winner is None
    box = (left, top, left + width, top + _CARD)
    draw_card(image, box, RAISED if any(meeting.seeds) else _QUIET, ORANGE if is_on else None)
    afloat = meeting.afloat if is_on else None
    start, room = left + _SEED_ROOM, width - _SEED_ROOM - (6 + _SCORE_ROOM if afloat else 6)
    for line, seed in enumerate(meeting.seeds):
        y = top + (_CARD - _LINE) // 2 + line * _LINE
        if not seed:
            # Translators: in a knockout, a free pass to the next round for lack of an opponent.
            write(image, (start, y), "…" if seed is None else _("bye"), 22, MUTED, room=room)
            continue
        has_won = meeting.winner == seed and all(meeting.seeds)
        is_out = meeting.winner not in (None, seed)
        name, size = _fitted(_shown_name(seed, names), room)
        write(image, (left + _SEED_ROOM / 2 + 1, y), str(seed), 20, MUTED, "m")
        write(image, (start, y), name, size, GOLD if has_won else MUTED if is_out else WHITE)
        if afloat:
            write(image, (left + width - 8, y), str(afloat[line]), 24, ORANGE, "r", bold=True)
        if is_out:
            image.paste(MUTED, (start - 1, y + 1, start + text_width(name, size) + 1, y + 3))


def _draw_champion(image: Image.Image, name: str) -> None:
    top = BAND_HEIGHT + _MARGIN
    draw_card(image, (_MARGIN, top, WIDTH - _MARGIN, BAND_HEIGHT + _BANNER), NIGHT, GOLD)
    overlay_centred(image, mark_sprite(marks.crown, 68), (62, top + 44))
    write(image, (112, top + 21), _("CHAMPION"), 22, GOLD, bold=True, room=580)
    write(image, (112, top + 55), name, 42, WHITE, bold=True, room=580)


def _shown_name(seed: int, names: Names) -> str:
    return names[seed] if can_draw(names[seed]) else f"#{seed}"


def _fitted(name: str, room: int) -> tuple[str, int]:
    """A name and a size that fit the room. It shrinks only a little, and is then cut short."""
    size = _NAME_SIZE if text_width(name, _NAME_SIZE) <= room else _SMALLEST_NAME
    return cut_short(name, size, room), size
