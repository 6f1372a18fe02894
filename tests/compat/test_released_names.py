"""Programs written against a release keep working."""

import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from functools import reduce
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from tests.compat.names import parameters

LISTS = sorted(Path(__file__).with_name("released").glob("*.txt"))
NOW = datetime(2026, 5, 1, tzinfo=UTC)


def differences(lines):
    for line in lines:
        module, name, released = re.fullmatch(r"(.*):([\w.]+)(?:\((.*)\))?", line).groups()
        try:
            thing = reduce(getattr, name.split("."), import_module(module))
        except (ImportError, AttributeError) as error:
            yield f"{line}: {error}"
            continue
        if released is not None and not takes(parameters(thing), released.split(", ")):
            yield f"{line} takes {parameters(thing)}"


def takes(now, released):
    """Whether every call that suited the released parameters suits these."""
    released = [one for one in released if one]
    positional = released[: released.index("*")] if "*" in released else released
    in_order = all(new in (old, f"{old}=") for old, new in zip(positional, now, strict=False))
    kept = all(old in now or f"{old}=" in now for old in released)
    optional = all(new in released or new[-1] == "=" or new[0] == "*" for new in now)
    return in_order and kept and optional


@pytest.mark.parametrize("listed", LISTS, ids=lambda path: path.stem)
def test_every_released_name_is_at_its_path_with_its_parameters(listed):
    assert list(differences(listed.read_text(encoding="utf-8").splitlines())) == []


@pytest.mark.parametrize(
    "line",
    [
        "seabattle.sessions.gone:name",
        "seabattle.sessions.solo:gone",
        "seabattle.engine:parse_square(size, text)",
        "seabattle.engine:parse_square(text)",
        "seabattle.engine:parse_square(text, size, strict=)",
    ],
)
def test_the_comparison_notices_a_break(line):
    assert list(differences([line]))


@pytest.mark.parametrize(
    "statement",
    [
        "from renderers import plural; assert plural(2, 'miss') == '2 misses'",
        "from bot.routes import ROUTES; assert 'fire' in ROUTES",
        "from seabattle.storage.match import *; assert Place(1, 2) == (1, 2) and Match",
    ],
)
def test_an_old_path_works_as_a_programs_first_import(statement):
    subprocess.run([sys.executable, "-c", statement], check=True, cwd=Path(__file__).parents[2])


async def test_a_program_written_for_the_first_release_plays(installation):
    from seabattle.sessions.model import NO_SERVER, Member, Notice, Pace, Place
    from seabattle.sessions.refusals import AlreadyPlaying
    from seabattle.sessions.stats import stats_of

    from seabattle.engine import CLASSIC, GRID, Level, Square
    from seabattle.sessions import battles, challenges, daily, lobby, matches, setup, solo, timers
    from seabattle.sessions.context import Context, Workers
    from seabattle.storage.uptime import Outage

    ann, bob, here = Member(1, "ann"), Member(2, "bob"), Place(5, 6)
    async with installation.open(lambda: NOW, Random(1)) as opened:
        workers = Workers("own", 1)
        context = Context(opened.database, opened.now, opened.rng, opened.secret, quick=workers)
        assert context.quick is workers and replace(context).slow is context.slow
        match = await solo.play_computer(context, ann, here, CLASSIC, Level.EASY)
        assert setup.is_placing(match, 0) and not match.has_public_board
        match = await battles.fire(context, await setup.confirm(context, match, 0), 0, Square(0, 0))
        assert (match.turn, match.is_private, match.public_view().charts[1].fleet) == (2, False, ())
        later = timers.with_downtime_given_back(match, [Outage(NOW, NOW + timers.DAY)])
        assert later.timer.deadline - timers.restarted(match, NOW).timer.deadline == timers.DAY
        async with context.database.write() as connection:
            with pytest.raises(AlreadyPlaying):
                await lobby.make_room(context, connection, ann.id, here)
        hunt = await daily.open_attempt(context, ann, here, resume=True)
        assert lobby.game_meant(await lobby.open_games(context, ann.id), here, NOW).id == match.id
        await battles.resign(context, match, 0)
        assert lobby.game_meant(await lobby.open_games(context, ann.id), here, NOW).id == hunt.id
        stats = await stats_of(context, NO_SERVER, ann.id, ann.id)
        assert stats.computer["classic", "easy"].played == 1
        terms = challenges.Terms(GRID, Pace.DAILY, True)
        assert (
            matches.turn_notice(await challenges.offer(context, ann, bob, here, terms))
            is Notice.TURN
        )
        assert (await solo.pass_and_play(context, ann, here, GRID)).is_private


def test_importing_the_core_changes_no_module_of_the_programs_own(tmp_path):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "__init__.py").touch()
    for name in ("bot/settings.py", "renderers.py"):
        (tmp_path / name).write_text(
            "def __getattr__(name): return 'its own'" if "/" in name else ""
        )
    program = """if True:
        import renderers, seabattle, bot.settings, importlib.util
        assert bot.settings.anything == "its own" and not hasattr(renderers, "plural")
        assert importlib.util.find_spec("bot.client") is None
    """
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
