"""A bounded store of results, shared by all visitors."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Unlike `lru_cache`, it can be looked into without computing, and keyed by part of the arguments."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def known(self, key: Hashable) -> Value | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if (value := self.known(key)) is None:
            value = make()
            with self._lock:
                value = self._values.setdefault(key, value)
                if len(self._values) > self._size:
                    self._values.popitem(last=False)
        return value
