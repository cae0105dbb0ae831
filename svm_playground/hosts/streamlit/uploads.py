"""Reading a visitor's files without holding up the others, and freeing them when the visitor leaves.

A run waits for the reading. A click ends that run, and the next one asks for the same file and waits on.
"""

import html
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass, field
from functools import cache, partial

import streamlit as st

from svm_core.io.background import Queue, Reading, Request
from svm_core.io.limits import MEGABYTE
from svm_core.io.options import ReadOptions
from svm_core.io.table import Table, read_table
from svm_playground.hosts.streamlit.memory import give_back
from svm_playground.hosts.streamlit.tabs import tab_watcher
from svm_playground.hosts.streamlit.turns import out_of_turn
from svm_playground.scene.own_work import OwnWork
from svm_playground.scene.upload import stopped_reading, table_reader
from svm_playground.wording import counted, quoted

# So much text is read sooner than a process starts. A binary file may unpack to any size.
_QUICK_BYTES = 100_000
# A small workbook does not wait behind large files.
_SMALL_BYTES = MEGABYTE // 2
_SMALL, _LARGE = Queue(gives_way=False), Queue(gives_way=True)
_SECONDS_UNSAID, _SECONDS_BETWEEN_LOOKS = 0.5, 0.2
# A shorter break in the connection does not cost a second reading.
_SECONDS_TO_COME_BACK = 20


@dataclass
class _Reader:
    """One connection's. It reads one file at a time, and knows what came of each until a run is whole."""

    work: OwnWork
    is_closed: Callable[[], bool]
    readings: dict[Request, Reading] = field(default_factory=dict)
    # Hashes, since Streamlit holds on to the arguments of a button that has gone.
    stopped: set[int] = field(default_factory=set)

    def read(self, content: bytes, name: str, options: ReadOptions) -> Table:
        if len(content) <= _QUICK_BYTES and b"\0" not in content:
            return read_table(content, name, options)
        if hash(content) in self.stopped:
            raise stopped_reading(name)
        if (request := (content, name, options)) not in self.readings:
            self._stop_unfinished()
            self.readings[request] = Reading(request, _LARGE if len(content) > _SMALL_BYTES else _SMALL)
        reading = self.readings[request]
        with out_of_turn():
            _wait_for(reading, quoted(name), on_stop=partial(self.stopped.add, hash(content)))
        table = reading.table.result()
        table.read_sheet = cache(lambda sheet: table_reader.get()(content, name, ReadOptions(sheet)))
        return table

    def _stop_unfinished(self) -> None:
        for request, reading in list(self.readings.items()):
            if not reading.table.done():
                reading.stop()
                self.readings.pop(request, None)

    def end(self) -> None:
        self._stop_unfinished()
        self.readings.clear()
        self.stopped.clear()

    def leave(self) -> None:
        """The session outlasts its connection, which may come back."""
        self.end()
        if self.work.has_files:
            later = threading.Timer(_SECONDS_TO_COME_BACK, self._free)
            later.daemon = True
            later.start()

    def _free(self) -> None:
        if self.is_closed():
            self.work.put_files_away()
            give_back()


def _wait_for(reading: Reading, name: str, on_stop: Callable[[], None]) -> None:
    if wait([reading.table], max(reading.asked + _SECONDS_UNSAID - time.monotonic(), 0)).done:
        return
    place = st.sidebar.empty()
    with place.container(key=f"reading-{id(reading)}", horizontal=True, vertical_alignment="center"):
        line = st.empty()
        st.button("Stop", key=f"stop-{id(reading)}", on_click=on_stop)
    while not reading.table.done():
        # This is also where Streamlit ends the run, after a click.
        line.html(f'<div class="svm-note" role="status"><p>{html.escape(_progress(reading, name))}</p></div>')
        wait([reading.table], _SECONDS_BETWEEN_LOOKS)
    place.empty()


def _progress(reading: Reading, name: str) -> str:
    if ahead := reading.ahead:
        return f"{name} is in the queue, behind {counted(ahead, 'other file')}."
    return f"Reading {name}: {time.monotonic() - (reading.began or time.monotonic()):.0f} s so far."


@st.cache_resource(scope="session", on_release=_Reader.leave, show_spinner=False)
def _reader(_work: OwnWork) -> _Reader:
    return _Reader(_work, tab_watcher())


def read_files_apart(work: OwnWork) -> None:
    """For the rest of this run."""
    table_reader.set(lambda *request: _reader(work).read(*request))


def end_unwanted_reading(work: OwnWork) -> None:
    """At the end of a whole run, which would have waited for any file that is still wanted."""
    _reader(work).end()
