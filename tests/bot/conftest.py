from hashlib import sha256
from random import Random

import pytest

from renderers.cards import daily
from renderers.drawing.canvas import Canvas
from tests.blanks import installation_with_tables
from tests.bot.world import running_world
from tests.quick_simcord import quicken_simcord

quicken_simcord()


def pytest_generate_tests(metafunc):
    """SQLite for every test, and PostgreSQL too for those that between them run every query."""
    marked = metafunc.definition.get_closest_marker
    if "installation" in metafunc.fixturenames:
        is_on_both = marked("postgres_too") or metafunc.config.getoption("postgres_always")
        kinds = ["sqlite", "postgres"] if is_on_both and not marked("sqlite_only") else ["sqlite"]
        metafunc.parametrize("installation", kinds, indirect=True)


@pytest.fixture
def installation(request, tmp_path):
    with installation_with_tables(request, tmp_path) as installation:
        yield installation


@pytest.fixture(autouse=True)
def shared_pictures(monkeypatch, share):
    """Tests post the same few days' banners, and draw many of the same boards.

    Every board is still drawn, and only the encoding of the very same pixels is spared.
    """
    monkeypatch.setattr(daily, "_squadron", share(daily._squadron, key=Random.getstate))
    monkeypatch.setattr(Canvas, "png", share(Canvas.png, key=_pixels_of))


def _pixels_of(canvas):
    return canvas.pixels.shape, sha256(canvas.pixels.tobytes()).digest()


@pytest.fixture
async def world(installation, errors):
    async with running_world(installation) as world:
        yield world
