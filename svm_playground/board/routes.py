"""The routes that the board needs beside Streamlit's. They are internal, hence the underscore."""

from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from svm_playground.board.live import live_channel
from svm_playground.figures.thumbnails import thumbnail
from svm_playground.scene.settings import DATA_SETS

STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


def prefix() -> str:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"/{base}/_playground" if base else "/_playground"


def _static_file(request: Request) -> Response:
    served = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
    if (path := served.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    # Modules import each other by plain names, so a cached one could outlive an upgrade.
    return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix], headers={"Cache-Control": "no-cache"})


def _plotly(_: Request) -> Response:
    path = str(files("plotly") / "package_data" / "plotly.min.js")
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "max-age=86400"})


def _thumbnail(request: Request) -> Response:
    if (name := request.path_params["name"]) not in DATA_SETS:
        return Response(status_code=404)
    return Response(thumbnail(name), media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


def board_routes() -> list[BaseRoute]:
    return [
        Route(f"{prefix()}/plotly.min.js", _plotly),
        Route(f"{prefix()}/static/{{name}}", _static_file),
        Route(f"{prefix()}/thumbnails/{{name}}.svg", _thumbnail),
        WebSocketRoute(f"{prefix()}/live", live_channel),
    ]
