from tests.support.fixtures import bot, discord  # noqa: F401
