"""The server's memory over ten minutes, while a visitor comes every second and stays for twenty."""

import asyncio
import random
import time

from benchmarks.classroom import change_something
from benchmarks.measure import megabytes, processor_seconds
from benchmarks.visitor import Visitor
from scripts.harness import Server

MINUTES = 10
PAGES = ("", "", "", "duality", "solver", "kernels", "explore")


async def stay(url: str, number: int) -> None:
    rng = random.Random(number)
    await asyncio.sleep(number)
    async with Visitor(url, number) as visitor:
        await visitor.arrive(rng.choice(PAGES), f"data=moons&kernel=rbf&seed={number}")
        await visitor.leave_mark()
        for _ in range(4):
            await asyncio.sleep(5)
            await change_something(visitor, rng)


async def watch(server: Server) -> None:
    readings = []
    for minute in range(1, MINUTES + 1):
        await asyncio.sleep(60)
        readings.append(megabytes(server.pid))
        print(f"minute {minute}: {readings[-1]:.0f} MB")
    print(f"The last minute is {readings[-1] / readings[MINUTES // 2 - 1]:.2f}× the fifth")


async def measure(server: Server) -> None:
    await asyncio.gather(watch(server), *(stay(server.url, number) for number in range(60 * MINUTES)))


def main() -> None:
    with Server() as server:
        asyncio.run(measure(server))
        assert "Traceback" not in server.output(), server.output()
        time.sleep(2)
        before = processor_seconds(server.pid)
        time.sleep(5)
        print(f"After everyone has left: {(processor_seconds(server.pid) - before) / 5:.1%} of a core")
