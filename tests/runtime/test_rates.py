"""The limit on one member's commands and taps."""

from types import SimpleNamespace

from seabattle.model.refusals import LimitReached
from seabattle.runtime import rates
from tests.support.stopped_clock import (
    ANN,
)


def test_a_member_gets_a_minutes_taps_at_once_and_then_one_at_a_time(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(rates, "time", clock)
    limit, allowed = rates.RateLimit(per_minute=6), []
    for now in [100] * 8 + [109.9, 110, 110]:
        try:
            limit.count(ANN.id)
            allowed.append(now)
        except LimitReached:
            continue
    assert allowed == [100] * 6 + [110]
