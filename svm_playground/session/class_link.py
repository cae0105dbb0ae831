"""A link for a class: a scene with hidden controls and a question, as text, QR code and iframe."""

import html
import ipaddress
import socket
from typing import TypedDict
from urllib.parse import urlsplit

from svm_core import InputError
from svm_playground.questions.attempt import attempt_at
from svm_playground.questions.question import askable
from svm_playground.scene.action_types import LinkDraft
from svm_playground.scene.changes import change_setting
from svm_playground.scene.document import write_file
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import EMBED, brief, write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.question_settings import ASKABLE, NO_QUESTION
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import two_class_fit
from svm_playground.typesetting.notation import notation_of

# Beyond this a code is too fine for a phone to read off a projector.
_MOST_LETTERS_IN_CODE = 1_200
# A view fits only a sample, and the dialog must not wait for a long fit of its own.
_MOST_POINTS_IN_QUESTION = 1_000


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def reach_warning(address: str, listening_on: str | None) -> str:
    """Why others cannot open the address, or empty. Behind a proxy only the server's own one is loopback."""
    if not _is_web_address(address):
        return "The address must be like http://my-laptop:8501/."
    parts = urlsplit(address)
    host, port = parts.hostname or "", parts.port
    if not _is_loopback(host):
        return ""
    if listening_on is None:
        return f"On another device {host} means that device. Type the address at which the site is published."
    example = f"http://{socket.gethostname()}:{port or 80}{parts.path}"
    if _is_loopback(listening_on):
        return (
            "This server listens only on this computer, so others cannot open the link. Start it with "
            f"“svm-playground --host 0.0.0.0”, and use this computer's network address, such as {example}."
        )
    return (
        f"On another device {host} means that device. Use this computer's network address, such as {example}."
    )


def embed_code(link: str, caption: str) -> str:
    """HTML that shows the link in another page. Empty unless it is http(s): a frame would run javascript:."""
    if not _is_web_address(link):
        return ""
    attributes = {
        "src": f"{link}&{EMBED}=1",
        "title": f"SVM Playground: {caption}" if caption else "SVM Playground",
        "width": "800",
        "height": "500",
        "style": "max-width: 100%; border: 0",
        "loading": "lazy",
        "allow": "clipboard-write",
    }
    written = " ".join(f'{name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<iframe {written}></iframe>"


def _qr_code(link: str) -> str:
    """Empty if the static site cannot fetch the library, which it does only now."""
    try:
        import segno
    except ConnectionError:
        return ""
    return segno.make_qr(link, error="L").png_data_uri(scale=10)


class ClassLink(TypedDict):
    text: str
    embed: str
    code: str
    warning: str
    file: str
    askable: dict[str, str]
    flaw: str  # What is wrong with the question. There is no link until it is mended.


def no_link(reason: str) -> ClassLink:
    return {"text": "", "embed": "", "code": "", "warning": reason, "file": "", "askable": {}, "flaw": ""}


def _with_question(scene: Scene, draft: LinkDraft, offered: list[str]) -> Scene:
    """Unanswered, with all the points in sight, and without the lecturer's own lines."""
    parts = [part for part in draft.get("ask", scene.view.ask) if part in offered]
    asking = change_setting(scene.with_settings(**NO_QUESTION), "ask", parts)
    if not parts:
        return asking
    if "alpha" in parts:
        typed = draft.get("askPoint", str(scene.view.ask_point))
        asking = asking.with_view(ask_point=SETTINGS["ask_point"].read_typed(typed))
    if "prediction" in parts:
        asking = change_setting(asking, "ask_at", draft.get("askAt", scene.view.ask_at))
    if flaws := attempt_at(asking, two_class_fit(fit_at_rest(asking))).flaws:
        raise InputError(flaws[0])
    own = {name: SETTINGS[name].default for name in ("line", "angle", "across", "up", "scale", "point")}
    layers = SETTINGS["layers"].check([*scene.view.layers, "grid", "numbers"])
    return asking.with_view(**own, layers=layers, ghost=None, window=None)


def class_link(scene: Scene, draft: LinkDraft, listening_on: str | None) -> ClassLink:
    """What the dialog shows for its `draft`. There is no link unless it would open these very points."""
    scene = change_setting(change_setting(scene, "caption", draft["caption"]), "hide", draft["hide"])
    can_ask = not scene.view.lesson and len(points_of(scene.data)) <= _MOST_POINTS_IN_QUESTION
    parts, flaw = askable(two_class_fit(fit_at_rest(scene))) if can_ask else [], ""
    try:
        scene = _with_question(scene, draft, parts)
    except InputError as error:
        flaw = str(error)
    here, address = draft["here"], draft["address"].strip().partition("?")[0].partition("#")[0]
    # Typing another address does not make a server that is reached on loopback listen there.
    is_shut_in = _is_loopback(listening_on or "") and reach_warning(here, listening_on)
    link = brief(write_link(scene))
    text = "" if link.omission or flaw else f"{address}?{link.query}"
    has_code = 0 < len(text.encode()) <= _MOST_LETTERS_IN_CODE
    return {
        "text": text,
        "embed": embed_code(text, scene.view.caption),
        "code": _qr_code(text) if has_code else "",
        "warning": is_shut_in or reach_warning(address, listening_on),
        "file": write_file(scene) if draft["asFile"] and not flaw else "",
        "askable": {part: notation_of(scene).in_label(ASKABLE[part]) for part in parts},
        "flaw": notation_of(scene).in_label(flaw),
    }
