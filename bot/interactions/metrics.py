"""What the bot counts and times, for the optional Prometheus endpoint."""

from contextlib import suppress
from typing import get_args

from seabattle.runtime.scheduler import Trouble

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 10)


class Metrics:
    """Metrics that record nothing, for a bot without the endpoint."""

    def answered(self, action: str, seconds: float) -> None: ...

    def trouble(self, kind: Trouble) -> None: ...

    def loop_delay(self, seconds: float) -> None: ...

    def exposition(self, open_games: int | None) -> bytes | None:
        return None


class PrometheusMetrics(Metrics):
    def __init__(self) -> None:
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._answers = Histogram(
            "seabattle_answer_seconds",
            "From an interaction arriving to its answer being delivered.",
            ["action"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._delay = Histogram(
            "seabattle_loop_delay_seconds",
            "How long a ready callback waits for the event loop.",
            buckets=(0.001, *_SECONDS),
            registry=registry,
        )
        self._errors = Counter(
            "seabattle_errors",
            "Players' mistakes (refusal), and failures of Discord, the database or the bot.",
            ["kind"],
            registry=registry,
        )
        self._games = Gauge(
            "seabattle_open_games", "Unfinished games and challenges.", registry=registry
        )
        for kind in get_args(Trouble):
            self._errors.labels(kind)

    def answered(self, action: str, seconds: float) -> None:
        self._answers.labels(action).observe(seconds)

    def trouble(self, kind: Trouble) -> None:
        self._errors.labels(kind).inc()

    def loop_delay(self, seconds: float) -> None:
        self._delay.observe(seconds)

    def exposition(self, open_games: int | None) -> bytes:
        from prometheus_client import generate_latest

        self._games.set(float("nan") if open_games is None else open_games)
        return generate_latest(self._registry)


def metrics_for(port: int | None) -> Metrics:
    """Real metrics if there is a port to serve them on, and the library to count them with."""
    if port:
        with suppress(ModuleNotFoundError):  # `/health` works without it, and `/metrics` says so.
            return PrometheusMetrics()
    return Metrics()
