"""The order in which visitors' work is done on a server."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import pytest

from svm_core.interruption import checkpoint
from svm_playground.hosts.streamlit import turns
from svm_playground.hosts.streamlit.turns import in_turn


@pytest.fixture
def join(monkeypatch):
    """Starts work in a turn, and returns once it stands in line."""
    monkeypatch.setattr(turns, "_PATIENCE_SECONDS", 30)

    def in_its_turn(work, **options):
        with in_turn(**options):
            work()

    def start(work, **options):
        last, done = turns._line._last, threads.submit(in_its_turn, work, **options)
        while turns._line._last is last:
            time.sleep(0.001)
        return done

    with ThreadPoolExecutor(8) as threads:
        yield start


def test_work_is_done_in_the_order_of_arrival_even_after_a_fault(join):
    order = []
    with in_turn():
        faulty = join(lambda: 1 / 0)
        rest = [join(lambda k=k: order.append(k)) for k in range(5)]
        assert order == []
    rest[-1].result()
    assert order == [0, 1, 2, 3, 4]
    assert isinstance(faulty.exception(), ZeroDivisionError)


def test_long_work_lets_others_in_at_a_checkpoint(join, monkeypatch):
    order = []
    monkeypatch.setattr(turns, "FIRST_SECONDS", 0)
    with in_turn():
        join(lambda: order.append("click"))
        order.append("step")
        checkpoint()
        order.append("step")
    assert order == ["step", "click", "step"]


def test_work_that_meets_no_checkpoint_does_not_shut_others_out(join, monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE_SECONDS", 0.01)
    with in_turn():
        assert join(lambda: None).exception(30) is None


def test_one_visitor_who_waits_in_a_cached_property_holds_up_no_other():
    both = threading.Barrier(2, timeout=30)

    class File:
        @cached_property
        def table(self):
            return both.wait()

    with ThreadPoolExecutor(2) as threads:
        assert {*threads.map(lambda file: file.table, [File(), File()])} == {0, 1}


def test_a_click_gets_ahead_of_all_but_the_first_at_a_door(join):
    order, door = [], turns.Door()

    def arrive():
        with in_turn(door):
            order.append("second newcomer")

    with in_turn():
        join(lambda: order.append("first newcomer"), door=door)
        (second := threading.Thread(target=arrive)).start()
        click = join(lambda: order.append("click"))
    second.join()
    click.result()
    assert order == ["first newcomer", "click", "second newcomer"]
