import shutil
from datetime import date, timedelta
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from seabattle.db import due, formats
from seabattle.db.engines import file_url
from seabattle.db.tables import metadata
from seabattle.features.daily import seasons
from seabattle.features.daily.tables import daily_schedules, puzzles, scores, season_points
from seabattle.features.standings.stats import stats_of
from seabattle.hosting.installation import Installation
from seabattle.hosting.opening import migrate
from seabattle.model import Member, Shards, StorageProblem
from seabattle.play import battles, matches
from seabattle.play.tables import games
from tests.support.releases import FORMATS, VERSION
from tests.support.samples.make_sample import tables_in
from tests.support.samples.restoring import LATEST, NOW, contents, opened, restore_sample

MERGED_INTO = {
    "spent_dailies": "traces",
    "spent_hunts": "traces",
    "hunts": "hunt_fleets",
} | dict.fromkeys(
    ("arena_players", "hunt_starters", "hunters", "tournament_entrants", "tournament_organisers"),
    "event_members",
)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration, as a later release would."""

    def add(*statements):
        scripts = shutil.copytree(formats.SCRIPTS, tmp_path / "scripts")
        lines = ["from alembic import op", f"revision, down_revision = '9000', '{LATEST}'"]
        lines += ["def upgrade():", *(f"    op.execute({one!r})" for one in statements)]
        (scripts / "versions" / "9000_next.py").write_text("\n".join(lines))
        monkeypatch.setattr(formats, "SCRIPTS", scripts)

    return add


def test_the_version_changes_whenever_the_stored_format_does():
    assert FORMATS[VERSION] == LATEST, "Raise the version in pyproject.toml, and add it to FORMATS."


async def test_the_migrations_build_exactly_the_tables_that_the_code_expects(installation):
    async with opened(installation) as context, context.database.read() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


@pytest.mark.parametrize("version", formats.known_formats())
async def test_every_formats_sample_opens_whole_and_plays_on(installation, version):
    await restore_sample(installation, version)
    async with opened(installation) as context:
        filled = {name for name, rows in (await contents(installation.url))[1].items() if rows}
        assert filled >= {MERGED_INTO.get(name, name) for name in tables_in(version)}
        async with context.database.read() as connection:
            ids = list(await connection.scalars(select(games.c.id).order_by(games.c.id)))
        stored = [await matches.load(context, match_id) for match_id in ids]
        assert len({match.mode for match in stored}) >= len({match.phase for match in stored}) == 4
        ann = stored[0].players[0]
        stats = await stats_of(context, stored[0].place.guild_id, ann, ann)
        assert stats.computer["grid", "hard"].fewest_shots == 9
        assert stats.dailies["classic"] == ({20: 1}, 20)
        assert round(stats.duels["grid"].rating.rating) == 1338
        for match in (match for match in stored if match.phase == "battle"):
            side = match.game.turn
            at = match.game.target_of(side).untried[0]
            assert (
                await battles.fire_salvo(context, match, side, [at], Member(ann, "ann"))
            ).shots_fired > match.shots_fired


async def test_the_first_formats_rated_duels_are_counted_apart(installation):
    await restore_sample(installation, "0001")
    async with opened(installation) as context, context.database.read() as connection:
        counts = await connection.execute(text("SELECT won, rated_played, rated_won FROM duelists"))
    assert sorted(map(tuple, counts)) == [(0, 1, 0), (1, 1, 1)]


async def test_the_first_formats_days_earn_the_points_that_they_would_today(installation):
    await restore_sample(installation, "0001")
    rng, days = Random(1), [date(2025, 10, 20) + timedelta(days=later) for later in range(45)]
    async with formats.maintenance(installation.url) as connection:
        for day in days:
            par = rng.choice([36.5, 37.5, 38.25, 41.875])
            await connection.execute(puzzles.insert(), {"day": day, "fleet": "", "par": par})
            for guild_id, user_id in ((0, 1), (7, 1), (7, 2), (8, 1)):
                score = {"shots": rng.randint(17, 80), "seconds": 60}
                key = {"guild_id": guild_id, "day": day, "user_id": user_id}
                await connection.execute(scores.insert(), key | score)
    async with opened(installation) as context:
        migrated = (await contents(installation.url))[1]["season_points"]
        async with context.database.write() as connection:
            await connection.execute(season_points.delete())
            played = select(scores.c["guild_id", "user_id", "day"]).where(scores.c.guild_id != 0)
            for key in (await connection.execute(played)).all():
                await seasons.recount(connection, *key)
    assert (await contents(installation.url))[1]["season_points"] == migrated
    assert len(migrated) > 30


@pytest.mark.parametrize(
    ("reason", "resumes"),
    [("Discord refused it with code 0", True), ("its channel has been deleted", False)],
)
async def test_a_post_that_the_first_format_paused_by_chance_resumes(installation, reason, resumes):
    await restore_sample(installation, "0001")
    async with formats.maintenance(installation.url) as connection:
        await connection.execute(text(f"UPDATE servers SET post_at = NULL, paused = '{reason}'"))
    async with opened(installation) as context:
        context.uptime.serving = Shards(1, frozenset([0]))
        assert (
            bool(
                await due.claim(
                    context.database, daily_schedules.c.post_at, context.uptime.serving, NOW, 9
                )
            )
            == resumes
        )


async def test_a_migration_backs_up_first(installation, next_release):
    await restore_sample(installation)
    before = await contents(installation.url)
    next_release("ALTER TABLE games ADD COLUMN weather TEXT")
    await migrate(installation.url, installation.data_dir, NOW)
    (backup,) = installation.data_dir.glob("format-*.sqlite3")
    assert await contents(file_url(backup)) == before
    assert await contents(installation.url) == ("9000", before[1])


async def test_a_failed_migration_changes_nothing(installation, next_release):
    await restore_sample(installation)
    before = await contents(installation.url)
    next_release("DROP TABLE scores", "DELETE FROM games", "SELECT nonsense FROM nowhere")
    with pytest.raises(StorageProblem):
        await migrate(installation.url, installation.data_dir, NOW)
    assert await contents(installation.url) == before


async def test_a_newer_releases_database_is_refused_untouched(installation):
    await restore_sample(installation)
    async with formats.maintenance(installation.url) as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9000'"))
    before = installation.file and installation.file.read_bytes()
    with pytest.raises(StorageProblem, match="newer release"):
        async with opened(installation):
            pass
    assert before == (installation.file and installation.file.read_bytes())


async def test_a_sqlite_file_is_durable_and_serves_one_bot(tmp_path):
    async with opened(Installation(tmp_path)) as context:
        async with context.database.write() as connection:
            pragmas = [
                await connection.scalar(text(f"PRAGMA {name}"))
                for name in ("journal_mode", "synchronous")
            ]
        assert pragmas == ["wal", 2]
        with pytest.raises(StorageProblem, match="Another Sea Battle process"):
            async with opened(Installation(tmp_path)):
                pass
