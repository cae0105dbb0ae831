"""A Scene as the query of an address: readable settings, then the rest packed. See docs/scenes.md."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from svm_core import InputError
from svm_playground.scene.document import VERSION, check_version, from_document, to_document
from svm_playground.scene.schema import StoredFit, checked, parsed
from svm_playground.scene.setting_kinds import means_infinity
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Edits, Scene
from svm_playground.wording import quoted

# Proxies refuse a request line over 8 KB; this leaves room for the host and the path.
MAX_QUERY_LENGTH = 7_800
_MAX_UNPACKED_BYTES = 1_000_000
_PACKED = "scene"
_OMITTED = "omitted"
# Where an address cannot hold the points, this names the record in which its own browser keeps them.
KEPT = "kept"
# A mode of the page, and no part of its Scene: a bare board, for a frame in another page.
EMBED = "embed"
_NOT_IN_LINK = "The link does not hold {}. Save a scene file to send them."


@dataclass(frozen=True)
class Link:
    """`omission` says what the link leaves out, and is empty if it holds the whole Scene."""

    params: dict[str, str]
    omission: str = ""

    @property
    def query(self) -> str:
        return urlencode(self.params)


@lru_cache(maxsize=32)
def write_link(scene: Scene) -> Link:
    if scene.data.own and not scene.view.share:
        # The zoom, the scaling and the edits would each give some of the data away.
        return Link(_settings_params(scene), _NOT_IN_LINK.format("your uploaded points"))
    if params := _params_if_short(scene):
        return Link(params)
    omission = _NOT_IN_LINK.format("your points, as there are too many")
    unedited = scene.with_data(edits=Edits()).with_view(ghost=None)
    params = None if scene.data.own else _params_if_short(unedited)
    return Link({**params, _OMITTED: "1"} if params else _settings_params(scene), omission)


def brief(link: Link) -> Link:
    """The same scene in fewer letters, for a QR code. γ and standardising have no fixed default."""
    fixed = {
        name: row.write(row.default) for name, row in SETTINGS.items() if name not in ("gamma", "standardise")
    }
    # Nor have these, once a task is named.
    kept = ("task", "data", "kernel", "nu") * ("task" in link.params)
    params = {name: text for name, text in link.params.items() if fixed.get(name) != text or name in kept}
    return Link(params, link.omission)


def _settings_params(scene: Scene) -> dict[str, str]:
    settings = {name: SETTINGS[name].write(value) for name, value in scene.stored_settings().items()}
    return {"v": str(VERSION), **settings}


def _params_if_short(scene: Scene) -> dict[str, str] | None:
    params = _settings_params(scene)
    rest = {key: value for key, value in to_document(scene).items() if key != "settings"}
    if rest:
        rest["of"] = [scene.data.data, scene.data.n]
        text = json.dumps(rest, separators=(",", ":")).encode()
        if len(text) > _MAX_UNPACKED_BYTES:
            return None
        params[_PACKED] = base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    return params if len(urlencode(params)) <= MAX_QUERY_LENGTH else None


def read_link(params: Mapping[str, str], kept: dict[str, Any] | None = None) -> tuple[Scene, list[str]]:
    """Return the Scene and notices about parameters that were ignored. A damaged link raises InputError.

    `kept` is the browser's copy of the scene, which has all that the address leaves out.
    """
    if sum(len(key) + len(text) for key, text in params.items()) > MAX_QUERY_LENGTH:
        raise InputError("This link is too long to be a scene: the limit is 8 KB.")
    version = params.get("v", "1")
    check_version(int(version) if version.isdecimal() and len(version) < 10 else version, "link")
    settings, notices = _read_settings(params)
    try:
        rest = _unpack(params[_PACKED]) if _PACKED in params else {}
        if kept:
            rest = {**kept, "of": _recipe(checked(kept, StoredFit)["settings"])}
        if rest and rest.get("of") != _recipe(settings):
            notices.append("The link's edits and zoom belong to other data, so they were left out.")
            rest = {}
        if settings.get("data") == "own" and "points" not in rest:
            notices.append("This link does not hold the uploaded points. Upload them, or open a scene file.")
            # An empty board, since other points under the link's question would mislead.
            of_points = {"standardise"} if settings.get("typed_gamma") else {"standardise", "gamma"}
            settings = {k: v for k, v in settings.items() if k not in of_points}
            settings["data"] = "blank"
        elif _OMITTED in params and not kept:
            notices.append(
                "This link does not hold the drawn points: there were too many. Open a scene file."
            )
        return from_document({**rest, "settings": settings}), notices
    except InputError as error:
        raise InputError(f"This link is damaged: {error}") from None


def _recipe(settings: Mapping[str, Any]) -> list[Any]:
    return [settings.get(name, SETTINGS[name].default) for name in ("data", "n")]


def _read_settings(params: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    by_spelling = {name.lower(): setting for name, setting in SETTINGS.items()}
    settings: dict[str, Any] = {}
    notices = []
    for key, text in params.items():
        setting = by_spelling.get(key.lower())
        if setting is None:
            is_of_page = key.lower() == EMBED or key.startswith("utm_")
            if key not in ("v", _PACKED, _OMITTED, KEPT) and not is_of_page:
                notices.append(f"The link's {quoted(key)} is not a setting, so it was ignored.")
        elif setting.name == "C" and means_infinity(text):
            settings["hard"] = True
        else:
            try:
                settings = {setting.name: setting.parse(text), **settings}
            except InputError as error:
                notices.append(f"In the link, {error} The default is used.")
    return settings, notices[:5]


def _unpack(packed: str) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if not inflater.eof:
        raise InputError("part of it was cut off or changed. Copy the whole address and try again.")
    return parsed(text)
