"""A fit runs beside the visitor's script, which stays free to show its progress and to take a change."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

import streamlit as st

from svm_core.interruption import checkpoint, holding, interrupter, now_and_then
from svm_playground.hosts.streamlit.tabs import tab_watcher
from svm_playground.hosts.streamlit.turns import FIRST_SECONDS, Turns, out_of_turn
from svm_playground.session.long_fit import LongFit

_SECONDS_BETWEEN_LOOKS = 0.03
# Any more of the time until the board asks again is the network's, or the visitor's.
_LONGEST_PICTURE = 0.06
# A visitor has one fit at a time, and must not queue behind others. Threads are made only as needed.
_threads = ThreadPoolExecutor(1_000, "fit")


@contextmanager
def giving_way() -> Iterator[None]:
    """To a newer message or a closed tab, for which Streamlit ends a run when it next reads its state."""
    share, look = (
        interrupter.get(),
        now_and_then(lambda: "session" in st.session_state, _SECONDS_BETWEEN_LOOKS),
    )

    def give_way() -> None:
        look()
        share()

    with holding(interrupter, give_way):
        yield


class Background:
    """One visitor's way to attend to a fit."""

    def __init__(self) -> None:
        self._running: Future[None] = Future()
        self._left_at: float | None = None

    def __call__(self, fit: LongFit) -> None:
        left_at, self._left_at = self._left_at, None
        if not fit.has_begun:
            fit.has_begun, self._running = True, _threads.submit(_run, fit, tab_watcher())
            # A quick fit ends within the script's turn.
            if wait([self._running], FIRST_SECONDS).done:
                return
        elif left_at:
            fit.pause_pictures(min(time.monotonic() - left_at, _LONGEST_PICTURE))
        with out_of_turn():
            while not (fit.is_due or wait([self._running], _SECONDS_BETWEEN_LOOKS).done):
                checkpoint()
        self._left_at = time.monotonic()


def _run(fit: LongFit, is_closed: Callable[[], bool]) -> None:
    """In turn with other work, and for as long as its tab is open."""

    def drop_if_closed() -> None:
        if is_closed():
            fit.is_dropped = True

    turns, look = Turns(), now_and_then(drop_if_closed, _SECONDS_BETWEEN_LOOKS)

    def between_steps() -> None:
        turns.share()
        look()

    try:
        fit.run(between_steps)
    finally:
        turns.end()
