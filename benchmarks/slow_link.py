"""A relay on loopback that delays all that passes, as a real network does."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def slow_link(port: int, round_trip_seconds: float) -> Iterator[str]:
    """The address at which the server on this port seems that far away."""
    loop = asyncio.new_event_loop()

    async def carry(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while chunk := await source.read(1 << 16):
                loop.call_later(round_trip_seconds / 2, target.write, chunk)
        loop.call_later(round_trip_seconds / 2, target.close)

    async def relay(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_browser, to_server), carry(from_server, to_browser))

    # It outlives the listener, so that the browser can close its connections.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listener = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", 0), loop).result()
    try:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(listener.close)
