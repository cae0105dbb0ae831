"""The routes that the board needs beside Streamlit's. Those under /_playground are internal.

A proxy may strip a prefix that the server never sees, so every address given to the browser is relative.
"""

import asyncio
import gzip
import threading
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from svm_playground.drawing.thumbnails import thumbnail
from svm_playground.hosts import WEB
from svm_playground.hosts.streamlit.live import live_channel
from svm_playground.hosts.thumbnails import THUMBNAILS
from svm_playground.scene.pages import PAGE_VIEWS

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_SERVED = {
    path.relative_to(WEB).as_posix(): path
    for path in WEB.rglob("*")
    if path.suffix in _MEDIA_TYPES and path.parent != WEB / "site"
}
_PLOTLY = files("plotly") / "package_data" / "plotly.min.js"
_MODULE = '<script type="module"'
_SHELL = f'{_MODULE} src="./_playground/web/transports/shell.js"></script>'
# page.css comes only with the first run, and by then Streamlit has shown its header.
_EMBEDDED = Path(__file__).with_name("embedded.css").read_text(encoding="utf-8")
_REQUESTS_AT_ONCE = 4
_compressed = lru_cache(2 * len(_SERVED))(gzip.compress)
_compressing = threading.Lock()
# A proxy may send both /prefix and /prefix/ as /. Only the second works, and only the page can tell.
_ADD_SLASH = """<script>
if (!location.pathname.endsWith("/")) {
  window.stop();
  location.replace(`${location.origin}${location.pathname}/${location.search}`);
}
</script>"""


def _page(path: str, _: Request) -> Response:
    """Streamlit's own page, with shell.js. The board's files load beside Streamlit's, not after a run."""
    hints = [
        "" if path else _ADD_SLASH,
        f"<style>{_EMBEDDED}</style>",
        *(
            f'<link rel="modulepreload" fetchpriority="low" href="./_playground/web/{name}">'
            for name in _SERVED
            if name.endswith(".js") and not name.endswith(("loader.js", "shell.js"))
        ),
    ]
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    # Modules run in the order of their tags.
    page = page.replace(_MODULE, _SHELL + _MODULE, 1)
    return HTMLResponse(
        page.replace("</head>", f"{''.join(hints)}</head>"), headers={"Cache-Control": "no-cache"}
    )


async def _redirect(target: str, request: Request) -> Response:
    return RedirectResponse(f"{target}?{request.url.query}".removesuffix("?"))


# These small files are served without a thread: on a busy server each hand-over costs more than the file.
async def _static_file(request: Request) -> Response:
    if (path := _SERVED.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    # Modules import each other by plain names, so a cached one could outlive an upgrade.
    content, headers = path.read_bytes(), {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(content), "gzip"
    return Response(content, 200, headers, _MEDIA_TYPES[path.suffix])


def with_quick_bundles(app: ASGIApp) -> ASGIApp:
    """Streamlit's own scripts, likewise. It would go to a thread and back for every 64 KB of them."""
    folder = Path(str(files("streamlit") / "static" / "static" / "js"))
    bundles = {f"{_base()}/static/js/{path.name}": path for path in folder.glob("*.js")}
    headers = {"Cache-Control": "public, immutable, max-age=31536000"}

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "GET" and bundles.get(scope["path"])
        respond = Response(path.read_bytes(), 200, headers, _MEDIA_TYPES[".js"]) if path else app
        await respond(scope, receive, send)

    return answer


def a_few_at_a_time(app: ASGIApp) -> ASGIApp:
    """Streamlit sends one piece of one page in each round of the event loop, so rounds must stay short.

    An arriving class asks for thousands of files at once.
    """
    places = asyncio.Semaphore(_REQUESTS_AT_ONCE)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            # Only its start is paced, so a slow download holds up no other.
            async with places:
                await asyncio.sleep(0)
        await app(scope, receive, send)

    return answer


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(_PLOTLY.read_bytes(), 4)


def _plotly(request: Request) -> Response:
    """Compressed once. Streamlit's middleware would do all 5 MB again for each visitor."""
    headers = {"Cache-Control": "max-age=86400", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return FileResponse(str(_PLOTLY), media_type="text/javascript", headers=headers)
    with _compressing:
        content = _compressed_plotly()
    return Response(content, media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})


async def _thumbnail(request: Request) -> Response:
    if not (name := THUMBNAILS.get(request.path_params["file"])):
        return Response(status_code=404)
    return Response(thumbnail(name), media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


def _base() -> str:
    return f"/{str(st.get_option('server.baseUrlPath')).strip('/')}".rstrip("/")


def board_routes() -> list[BaseRoute]:
    base = _base()
    # Streamlit's own redirects are absolute, and would lose the prefix.
    redirects = {f"{base}/{path}/": f"../{path}" for path in PAGE_VIEWS if path}
    if base:
        redirects[base] = f"./{base.rpartition('/')[2]}/"
    return [
        *(Route(f"{base}/{path}", partial(_page, path)) for path in PAGE_VIEWS),
        *(Route(path, partial(_redirect, target)) for path, target in redirects.items()),
        Route(f"{base}/_playground/plotly.min.js", _plotly),
        Route(f"{base}/_playground/web/{{name:path}}", _static_file),
        Route(f"{base}/_playground/thumbnails/{{file}}", _thumbnail),
        WebSocketRoute(f"{base}/_playground/live", live_channel),
    ]
