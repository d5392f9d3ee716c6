"""Caches that threads share and forks inherit.

The standard ones have no lock, so threads that start together would each load their own model.
Python 3.11's `cached_property` has one, but a fork inherits it and waits on it for ever.
"""

import functools
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar, overload

Value = TypeVar("Value")

_LOCKS: "dict[tuple[int, Hashable], threading.RLock]" = {}
"""By process and by work."""
_KEPT_MODELS = 2


@contextmanager
def one_at_a_time(work: Hashable) -> Iterator[None]:
    """Wait while another thread of this process fills the same cache."""
    key = (os.getpid(), work)
    try:
        with _LOCKS.setdefault(key, threading.RLock()):
            yield
    finally:
        _LOCKS.pop(key, None)


def loaded_once(load: Callable[..., Value]) -> Callable[..., Value]:
    """Keep the last few models that a function has loaded."""
    cached = functools.lru_cache(_KEPT_MODELS)(load)

    @functools.wraps(load)
    def loaded(*arguments: Hashable) -> Value:
        with one_at_a_time((load, arguments)):
            return cached(*arguments)

    return loaded


class cached_property(functools.cached_property[Value]):
    """The first thread computes the value, and the others of its process wait for it."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Value: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | Value:
        if instance is None:
            return self
        name = str(self.attrname)
        values: dict[str, Value] = vars(instance)
        with one_at_a_time((id(instance), name)):
            if name not in values:
                values[name] = self.func(instance)
            return values[name]
