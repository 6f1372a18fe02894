import asyncio
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import text

from seabattle.db import formats
from seabattle.db.engines import file_url
from seabattle.hosting import facts
from seabattle.hosting.installation import Installation
from seabattle.model import StorageProblem
from seabattle.privacy import deletion
from tests.support.samples.restoring import NOW, contents, lose_a_game, opened, restore_sample


async def test_a_backup_taken_while_games_run_is_consistent(installation, tmp_path):
    async with opened(installation) as context:
        await lose_a_game(context, 1)
        backing_up = asyncio.create_task(installation.back_up(tmp_path / "backup"))
        while not backing_up.done():
            await lose_a_game(context, 1)
        await backing_up
    async with formats.maintenance(file_url(tmp_path / "backup")) as backup:
        ended = await backup.scalar(text("SELECT count(ended_at) FROM games"))
        assert await backup.scalar(text("SELECT played FROM records")) == ended > 0
    with pytest.raises(StorageProblem, match="already exists"):
        await installation.back_up(tmp_path / "backup")


async def test_restoring_overwrites_nothing_by_accident(installation, tmp_path):
    await restore_sample(installation)
    await installation.back_up(backup := tmp_path / "backup")
    async with opened(installation) as context:
        await lose_a_game(context, 1)
        with pytest.raises(StorageProblem, match=r"Another Sea Battle|already holds"):
            await installation.restore(backup, NOW, replace=True)
    latest = await contents(installation.url)
    with pytest.raises(StorageProblem, match="already"):
        await installation.restore(backup, NOW, replace=False)
    assert await contents(installation.url) == latest
    if installation.file:
        kept = await installation.restore(backup, NOW, replace=True)
        assert await contents(file_url(kept)) == latest
        assert await contents(installation.url) == await contents(file_url(backup)) != latest


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"notes" * 99, lambda b: b[:9000]])
async def test_a_bad_backup_is_refused(tmp_path, damage):
    await restore_sample(installation := Installation(tmp_path))
    before = installation.file.read_bytes()
    (tmp_path / "bad").write_bytes(damage(before))
    with pytest.raises(StorageProblem):
        await installation.restore(tmp_path / "bad", NOW, replace=True)
    assert installation.file.read_bytes() == before


async def test_moving_to_postgres_brings_everything_and_reuses_no_id(tmp_path, postgres_url):
    source, target, told = Installation(tmp_path), Installation(tmp_path, postgres_url), []
    await restore_sample(source)
    async with opened(source) as context:
        deleted = await lose_a_game(context, 1)
        await deletion.erase(context, 1)
        secret = context.secret
    counts = await source.move_to(target, lambda *step: told.append(step))
    assert await contents(target.url) == await contents(source.url)
    assert ("games", counts["games"], counts["games"]) in told
    async with opened(target) as context:
        assert context.secret == secret
        assert (await lose_a_game(context, 2)).id > deleted.id
    with pytest.raises(StorageProblem, match="already holds"):
        await source.move_to(target, None)


async def test_a_copy_that_differs_is_noticed_and_undone(tmp_path, postgres_url):
    source, target = Installation(tmp_path), Installation(tmp_path, postgres_url)
    await restore_sample(source)
    async with opened(target) as context, context.database.write() as connection:
        await connection.execute(text("ALTER TABLE puzzles ALTER par TYPE numeric(3, -1)"))
    with pytest.raises(StorageProblem, match="copy of puzzles differs"):
        await source.move_to(target, None)
    assert not (await contents(target.url))[1]["games"]


async def test_a_backups_name_is_never_read_as_a_url(installation, tmp_path):
    (tmp_path / "source").mkdir()
    await restore_sample(source := Installation(tmp_path / "source"))
    await source.back_up(backup := tmp_path / "b%20x?.sqlite3")
    await installation.restore(backup, NOW, replace=False)
    assert await contents(installation.url) == await contents(source.url)


async def test_a_backup_copied_over_the_database_by_hand_is_not_spoilt_by_the_old_log(tmp_path):
    installation = Installation(tmp_path)
    async with opened(installation) as context:
        await facts.keep(context, "said", "before")
        await installation.back_up(tmp_path / "backup")
        await facts.keep(context, "said", "after")
        left_by_a_kill = Path(f"{installation.file}-wal").read_bytes()
    Path(f"{installation.file}-wal").write_bytes(left_by_a_kill)
    installation.file.write_bytes((tmp_path / "backup").read_bytes())
    async with opened(installation) as context:
        assert await facts.recall(context, "said") == "before"


async def test_a_start_removes_the_partial_copies_that_a_kill_left(installation):
    (draft := installation.data_dir / ".seabattle-abc").mkdir()
    (draft / "format-0002.sqlite3").write_text("half")
    async with opened(installation):
        assert not draft.exists()


@pytest.mark.parametrize("kind", ["zip", "gztar"])
async def test_an_archive_is_named_with_the_advice_to_unpack_it(tmp_path, kind):
    (tmp_path / "folder").mkdir()
    packed = Path(shutil.make_archive(tmp_path / "backup", kind, tmp_path / "folder"))
    with pytest.raises(StorageProblem, match=rf"{packed.name} is .* Unpack it"):
        await Installation(tmp_path).restore(packed, datetime.now(UTC), replace=True)
