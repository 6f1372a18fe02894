import pytest


@pytest.fixture
async def world(world):
    await world.serve_page()
    return world
