"""One browser tab's Session, in a Web Worker. web/site/worker.js calls its methods by name."""

import json
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from svm_core.interruption import holding, interrupter, now_and_then, time_out
from svm_core.io.options import ReadOptions
from svm_core.io.table import Table, read_table
from svm_playground.scene.upload import stopped_reading, table_reader
from svm_playground.session import Session
from svm_playground.session.long_fit import LongFit
from svm_playground.session.messages import Screen
from svm_playground.session.preview import Preview

# A quick fit is shown even if it is stale, so that a run of clicks still gives pictures.
_PATIENCE_SECONDS = 0.25
_SECONDS_BETWEEN_LOOKS = 0.05
_Result = TypeVar("_Result")


class TabScreen(Screen):
    """With the page and the query that its address is to have."""

    page: str
    query: str


class _Stale(BaseException):
    """Not an Exception, which would be contained and shown as a fault."""


def _params(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def _unless(is_stale: Callable[[], bool], work: Callable[[], _Result]) -> _Result | None:
    def give_way() -> None:
        if is_stale():
            raise _Stale

    try:
        with holding(interrupter, now_and_then(give_way, _SECONDS_BETWEEN_LOOKS, _PATIENCE_SECONDS)):
            return work()
    except _Stale:
        return None


def _reader(is_stopped: Callable[[], bool]) -> Callable[[bytes, str, ReadOptions], Table]:
    def read(content: bytes, name: str, options: ReadOptions) -> Table:
        if is_stopped() or not (table := _unless(is_stopped, partial(read_table, content, name, options))):
            raise stopped_reading(name)
        return table

    return read


class Tab:
    """`tell` is given the screens that show a long fit on its way."""

    def __init__(self, name: str, page: str, query: str, tell: Callable[[str], None] | None = None) -> None:
        self._session = Session(_params(query), None, name, self._attend)
        self.preview = Preview().answer
        self._tell = tell
        self.enter(page)

    def receive(self, message: str) -> None:
        self._session.receive(json.loads(message))

    def bring(self, uploader: str, name: str, content: bytes | None, is_stopped: Callable[[], bool]) -> None:
        if content is None:
            self._session.visit.notify("The browser could not read the file. Please choose it again.")
        else:
            with holding(table_reader, _reader(is_stopped)):
                self._session.bring(uploader, name, content)

    def enter(self, page: str) -> None:
        self._session.visit.enter(page)

    def follow(self, page: str, query: str) -> None:
        self._session.visit.follow(_params(query))
        self.enter(page)

    def screen(self, is_stale: Callable[[], bool] = lambda: False) -> str:
        """As JSON, or empty if `is_stale` ended the work. The actions have been performed either way."""
        return _unless(is_stale, self._screen) or ""

    def _attend(self, fit: LongFit) -> None:
        """There is no second thread, so each picture is made between two steps of the fit."""
        if fit.has_begun:
            return
        fit.has_begun, give_way = True, interrupter.get()

        def look() -> None:
            give_way()
            if self._tell and fit.is_due:
                began = time.monotonic()
                with time_out():
                    self._tell(self._screen())
                fit.pause_pictures(time.monotonic() - began)

        fit.run(look)

    def _screen(self) -> str:
        session, visit = self._session, self._session.visit
        page = visit.wanted_page
        visit.enter(page)
        # The update may still change the Scene, by revealing a lesson's answer.
        update = session.update()
        # No message comes during a fit, but every screen reaches the page.
        session.held_frame = update["frameNumber"]
        screen: TabScreen = {**update, **session.panels(), "page": page, "query": urlencode(visit.address())}
        return json.dumps(screen, allow_nan=False)
