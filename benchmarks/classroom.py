"""Sixty visitors on one server over loopback, beside one visitor alone."""

import asyncio
import math
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks.measure import megabytes
from benchmarks.visitor import Visitor, positions
from scripts.harness import Board, Server, chromium

VISITORS, DRAGGERS, GRID_RUNNERS = 60, 10, 2
ARRIVAL_SECONDS, CLASS_SECONDS = 10, 60
# As many as a browser opens to fetch its files.
CONNECTIONS = 6
PLAYGROUND = ("", "data=moons&kernel=rbf")
LARGEST_GRID = (
    "explore",
    "data=moons&n=745&noise=2&kernel=rbf&folds=10"
    "&Cs=0.01,0.03,0.1,0.3,1,3,10,30,100,1000&gammas=0.01,0.03,0.1,0.3,1,2,3,10,30,100",
)


def files_of_first_visit(server: Server) -> list[str]:
    """What Chromium fetches with an empty cache."""
    with chromium() as browser:
        page, urls = browser.new_page(), []
        page.on("request", lambda request: urls.append(request.url))
        Board(page).open(server.url)
    return [urlsplit(url).path for url in urls if url.startswith(server.url)]


def download(port: int, paths: list[str]) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    for path in paths:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        assert response.read() and response.status == 200, path
    connection.close()


async def change_something(visitor: Visitor, rng: random.Random) -> None:
    """Three times in four on the board, and otherwise in the sidebar. Few changes meet a cached fit."""
    value: Any
    name, value = rng.choice(
        [
            ("C", 10 ** rng.uniform(-1, 3)),
            ("gamma", 10 ** rng.uniform(-1, 1)),
            rng.choice(
                [("kernel", rng.choice(["linear", "rbf"])), ("solver", rng.choice(["primal", "dual"]))]
            ),
            ("seed", rng.randrange(10**6)),
        ]
    )
    if name == "seed":
        await visitor.type_in_sidebar("Seed", value)
    else:
        await visitor.act({"type": "set", "name": name, "value": value})
    assert visitor.board["frame"]["settings"][name] == value


class Class:
    def __init__(self, server: Server, files: list[str], seconds: float) -> None:
        self._server, self._files = server, files
        self._end = time.monotonic() + seconds
        self.seconds: dict[str, list[float]] = defaultdict(list)

    @property
    def _goes_on(self) -> bool:
        return time.monotonic() < self._end

    def dismiss(self) -> None:
        self._end = time.monotonic()

    async def _timed(self, kind: str, work: Awaitable[None]) -> None:
        began = time.monotonic()
        await work
        self.seconds[kind].append(time.monotonic() - began)

    async def attend(self, number: int, delay: float, role: Callable[[Visitor], Awaitable[None]]) -> None:
        page, query = LARGEST_GRID if role == self.run_grids else PLAYGROUND

        async def arrive() -> None:
            shares = [self._files[k::CONNECTIONS] for k in range(CONNECTIONS)]
            await asyncio.gather(*(asyncio.to_thread(download, self._server.port, part) for part in shares))
            await visitor.arrive(page, f"{query}&seed={number}")

        await asyncio.sleep(delay)
        async with Visitor(self._server.url, number) as visitor:
            await self._timed("arrival", arrive())
            await role(visitor)

    async def click_around(self, visitor: Visitor) -> None:
        rng = random.Random(visitor.number)
        await visitor.leave_mark()
        while self._goes_on:
            await asyncio.sleep(rng.uniform(2, 4))
            await self._timed("change", change_something(visitor, rng))

    async def drag(self, visitor: Visitor) -> None:
        """In circles across the boundary, at up to 60 moves a second, letting go every three seconds."""
        await visitor.leave_mark()
        while self._goes_on:
            move = {"type": "move", "index": 0, "at": positions(visitor.board["frame"])[0].tolist()}
            release = time.monotonic() + 3
            while (now := time.monotonic()) < release:
                move["to"] = [0.5 * math.cos(3 * now), 0.5 * math.sin(3 * now)]
                await self._timed("drag frame", visitor.preview(move))
                await asyncio.sleep(now + 1 / 60 - time.monotonic())
            await self._timed("change", visitor.commit(move))

    async def run_grids(self, visitor: Visitor) -> None:
        for seed in count(1000 * (visitor.number + 1)):
            assert visitor.board["frame"]["working"], "the grid was refused"
            while visitor.board["frame"]["working"]:
                await self._timed("grid slice", visitor.commit())
                if not self._goes_on:
                    return
            await self._timed("change", visitor.type_in_sidebar("Seed", seed))

    def report(self) -> None:
        for kind, seconds in self.seconds.items():
            median, high, worst = 1000 * np.percentile(seconds, [50, 95, 100])
            print(
                f"  {kind}: {len(seconds)}, median {median:.0f} ms, 95% {high:.0f} ms, worst {worst:.0f} ms"
            )


async def measure(server: Server, files: list[str]) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(CONNECTIONS * VISITORS))
    alone = Class(server, files, 20)
    await alone.attend(VISITORS, 0, alone.click_around)
    print("Alone")
    alone.report()

    full = Class(server, files, ARRIVAL_SECONDS + CLASS_SECONDS)
    roles = [*[full.run_grids] * GRID_RUNNERS, *[full.drag] * DRAGGERS]
    roles += [full.click_around] * (VISITORS - len(roles))
    rng = random.Random(0)
    await asyncio.gather(*(full.attend(k, rng.uniform(0, ARRIVAL_SECONDS), r) for k, r in enumerate(roles)))
    print(f"{VISITORS} visitors, peak memory {megabytes(server.pid, peak=True):.0f} MB")
    full.report()
    changes = np.array(full.seconds["change"])
    ratio = np.median(changes) / np.median(alone.seconds["change"])
    print(f"{np.mean(changes <= 1):.1%} of changes within 1 s (target 95%); median {ratio:.1f}× that alone")


def main() -> None:
    with Server() as server:
        asyncio.run(measure(server, files_of_first_visit(server)))
        assert "Traceback" not in server.output(), server.output()
