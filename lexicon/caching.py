"""A `cached_property` that a fork can inherit.

In Python 3.11 it holds a lock while it computes. A fork that is made meanwhile, by another thread,
inherits that lock and waits on it for ever. Later versions have no lock.
"""

import functools
import sys
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Two threads may both compute the value. Both then use the first."""

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
