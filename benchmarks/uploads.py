"""A class beside uploads of 19 MB, and the server's memory once their tabs have closed."""

import asyncio
import io
import math
import time
from contextlib import AsyncExitStack

import numpy as np

from benchmarks.classroom import Class
from benchmarks.measure import megabytes
from benchmarks.visitor import Visitor
from scripts.harness import Server

CLICKERS, UPLOADS, ROWS = 24, 5, 490_000
ARRIVAL_SECONDS, QUIET_SECONDS, SECONDS_AFTER = 8, 15, 60


def large_file() -> bytes:
    """Four measurements, nearly all of them different, and two classes that overlap."""
    rng, text = np.random.default_rng(0), io.BytesIO()
    labels = rng.integers(0, 2, ROWS)
    rows = np.column_stack([rng.normal(size=(ROWS, 4)) + 2 * labels[:, None], labels])
    np.savetxt(text, rows, ["%.6f"] * 4 + ["%d"], ",", header="a,b,c,d,label", comments="")
    return text.getvalue()


async def bring(visitor: Visitor, content: bytes) -> float:
    """The seconds until the file is read. Then take its sample, and choose another column."""
    began = time.monotonic()
    await visitor.upload(f"large-{visitor.number}.csv", content)
    seconds = time.monotonic() - began
    await visitor.press("Use a stratified sample of 20,000")
    await visitor.act_to_the_end({"type": "pick", "name": "y", "value": "c"})
    return seconds


async def measure(server: Server, content: bytes) -> None:
    others = Class(server, [], math.inf)

    async def beside(count: int, first: int, tabs: AsyncExitStack) -> tuple[list[float], list[float]]:
        visitors = [await tabs.enter_async_context(Visitor(server.url, first + k)) for k in range(count)]
        for visitor in visitors:
            await visitor.arrive("", "v=1")
        others.seconds.clear()
        # Each has rows of its own, so that they share no fit.
        files = (
            content.replace(b"\n0.", b"\n%d." % (1 + k % 9), 50_000) for k in range(first, first + count)
        )
        waits = await asyncio.gather(*map(bring, visitors, files))
        return waits, others.seconds.pop("change")

    async with asyncio.TaskGroup() as tasks:
        for k in range(CLICKERS):
            tasks.create_task(others.attend(k, k * ARRIVAL_SECONDS / CLICKERS / 2, others.click_around))
        await asyncio.sleep(ARRIVAL_SECONDS)
        others.seconds.clear()
        await asyncio.sleep(QUIET_SECONDS)
        usual, before = np.median(others.seconds["change"]), megabytes(server.pid)
        print(f"{CLICKERS} visitors: the median change takes {1000 * usual:.0f} ms")
        for count, first in ((1, 100), (UPLOADS, 101)):
            async with AsyncExitStack() as tabs:
                waits, changes = await beside(count, first, tabs)
            print(
                f"Beside {count} × {len(content) / 1e6:.0f} MB: median {np.median(changes) / usual:.1f}× "
                f"that (target 2×), worst {max(changes):.1f} s, of {len(changes)} changes. "
                f"Read after {', '.join(f'{seconds:.0f}' for seconds in sorted(waits))} s"
            )
        others.dismiss()
    await asyncio.sleep(SECONDS_AFTER)
    after, peak = megabytes(server.pid), megabytes(server.pid, peak=True)
    print(f"Memory: {before:.0f} MB before, {peak:.0f} MB at the peak (without the reader's process),")
    print(f"  {after:.0f} MB a minute after the tabs closed: {after - before:+.0f} MB (target +150)")


def main() -> None:
    content = large_file()
    with Server() as server:
        asyncio.run(measure(server, content))
        assert "Traceback" not in server.output(), server.output()
