"""The commands as Discord is given them, in every language."""

import pytest

from bot.runtime.registration import command_payloads
from seabattle import locales
from tests.support.languages import Bracketing, offer_only


def nodes(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from nodes(child)


def versions(node, field):
    return [node.get(field, ""), *(node.get(f"{field}_localizations") or {}).values()]


async def test_descriptions_and_choices_are_translated_within_discords_limits(world):
    commands = command_payloads(world.bot.tree)
    for command in commands:
        size = 0
        for node in nodes(command):
            names, descriptions = versions(node, "name"), versions(node, "description")
            assert [text for text in names + descriptions if len(text) > 100] == []
            size += max(map(len, names)) + max(map(len, descriptions))
            size += len(str(node.get("value", "")))
            if "description" in node:
                assert len(names) == 1, "commands and options keep their English names"
                assert {"de", "es-ES", "es-419", "fr", "pt-BR", "ru"} <= set(
                    node["description_localizations"]
                )
            elif node is not command:
                assert "ru" in node["name_localizations"], node
        assert size <= 8000
        assert versions(command, "name") == [command["name"]]


@pytest.fixture
def offer(monkeypatch):
    yield lambda **catalogues: offer_only(monkeypatch, **catalogues)
    locales.find_language.cache_clear()


async def test_commands_are_registered_again_only_when_a_translation_has_changed(world, offer):
    def registrations():
        sent = world.env.http_requests
        return sum(one.method == "PUT" and one.path.endswith("/commands") for one in sent)

    await world.restart()
    assert registrations() == 1
    offer(de=Bracketing())
    await world.restart()
    await world.restart()
    assert registrations() == 2
