from datetime import time

import pytest
from babel.dates import format_time

from seabattle.times.typed_times import BadTime, parse_time


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (["20:00:00", "20 Uhr", "２０：００", "um 20.00 Uhr", "2000 hrs", "8\u202fPM"], (20, 0)),
        (["8 in the evening", "8 Uhr abends", "a las 8 de la tarde", "в 8 вечера"], (20, 0)),
        (["12 noon", "noon.", "12:00 noon", "midi", "mediodía", "полдень"], (12, 0)),
        (["12 midnight", "Mitternacht", "meia-noite", "12 at night"], (0, 0)),
        (["half past 8", "halb 9", "8 y media", "8 h 30", "8h30min", "08:30:00 a.m."], (8, 30)),
        (["a quarter to 9 pm", "20,45", "9 heures moins le quart du soir"], (20, 45)),
        (["2 at night", "2 o'clock", "2 часа ночи"], (2, 0)),
    ],
)
def test_times_are_read_in_several_languages(texts, meaning):
    assert {text: divmod(parse_time(text), 60) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize("locale", ["en", "en_GB", "de", "es", "fr", "fr_CA", "pt_BR", "ru"])
def test_times_are_read_as_each_language_writes_them(locale):
    for minute in range(0, 24 * 60, 37):
        text = format_time(time(*divmod(minute, 60)), "short", locale=locale)
        assert parse_time(text) == minute, text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("20:00:30", "whole minutes"),
        ("9am EST", "no time zone"),
        ("20 in the morning", "part of the day"),
        ("9²", "not a time of day"),
        ("9" * 5000, "not a time of day"),
    ],
)
def test_a_wrong_time_names_its_cause(text, words):
    with pytest.raises(BadTime, match=words):
        parse_time(text)
