"""Quicker equivalents of what simcord does most often. Its version is pinned."""

import asyncio
import copy
from types import SimpleNamespace
from weakref import WeakSet

from simcord import _dpy_internals, components, env, gateway, results
from simcord._runtime import _selected_env
from simcord._settlement import _is_parked
from simcord.backend import serializers
from simcord.http import router

_PLAIN = frozenset({str, int, float, bool, type(None)})
_LOOK_AGAIN_SECONDS = 0.05

_lasting = WeakSet()
"""The tasks that have been seen idle, such as the scheduler's, and so may never finish."""


def _monotonic():
    """simcord's own runs an import statement at each reading."""
    running = _selected_env(driver=False)
    return _dpy_internals._REAL_MONOTONIC() if running is None else running._virtual_time


def _deepcopy(value):
    """Payloads are JSON, so nothing in them needs to be remembered while they are copied."""
    if type(value) is dict:
        return {key: one if type(one) in _PLAIN else _deepcopy(one) for key, one in value.items()}
    if type(value) is list:
        return [one if type(one) in _PLAIN else _deepcopy(one) for one in value]
    return copy.deepcopy(value)


def _is_idle(state, task, deadline):
    if is_idle := _is_parked(state, task, deadline):
        _lasting.add(task)
    return is_idle


async def _wait(tasks, *, timeout, return_when=asyncio.ALL_COMPLETED):
    """To settle, simcord inspects every task whenever one ends, which is after every query.

    This lets the work in hand finish first. Whether the bot has settled is still simcord's to say.
    """
    busy = [task for task in tasks if task not in _lasting]
    if busy and return_when == asyncio.FIRST_COMPLETED:
        return await asyncio.wait(busy, timeout=_LOOK_AGAIN_SECONDS)
    return await asyncio.wait(tasks, timeout=timeout, return_when=return_when)


def quicken_simcord():
    env._is_parked, env.asyncio = _is_idle, SimpleNamespace(**vars(asyncio) | {"wait": _wait})
    _dpy_internals._clock_monotonic = _monotonic
    # This searches every real timer, but the bot sleeps only on simulated ones.
    _dpy_internals.is_sleep_waiter = lambda *_: False
    components.deepcopy = results.deepcopy = serializers.deepcopy = _deepcopy
    gateway.copy = router.copy = SimpleNamespace(**vars(copy) | {"deepcopy": _deepcopy})
