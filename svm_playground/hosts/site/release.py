"""The files of a site. All but the pages are named by their content, so two releases cannot be mixed."""

import gzip
import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from svm_playground.drawing.thumbnails import thumbnail
from svm_playground.hosts import LOGO, WEB
from svm_playground.hosts.site.folder import digest
from svm_playground.hosts.site.python_parts import ON_DEMAND, Files, files_in
from svm_playground.hosts.thumbnails import THUMBNAILS
from svm_playground.scene.pages import PAGE_TITLES, UNLISTED

_RUNTIME = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_FONT = "source-sans/WOFF2/VF/SourceSans3VF-Upright.ttf.woff2"
_NOT_IMPORTED = ("site/boot.js", "site/offline.js")
_NOT_FOR_THE_PAGE = ("site/worker.js", "site/runtime.js")


def site_files(modules: Path, archives: Files, screens: Mapping[str, str], licences: str) -> Files:
    """`screens` are by their address within the site. The pages come last."""
    site: Files = {"LICENCES.txt": licences.encode("utf-8-sig")}

    def part(name: str, content: bytes) -> dict[str, str | int]:
        """The browser unpacks it, since a host may not compress. A host might decode a name with .gz."""
        packed = gzip.compress(content, mtime=0)
        path = f"assets/parts/{name}-{digest(packed)}.gzip"
        site[path] = packed
        return {"path": path, "size": len(packed)}

    parts = {name: part(name, content) for name, content in archives.items()}
    for name, file in _RUNTIME.items():
        parts[name] = part(name, (modules / "pyodide" / file).read_bytes())
    release = {
        "start": {name: parts[name] for name in parts if name not in ON_DEMAND},
        "onDemand": {name: parts[name] for name in ON_DEMAND},
        "screens": {key: part("screens", text.encode()) for key, text in screens.items()},
        "lockInfo": json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())["info"],
    }
    assets = _assets(modules)
    page = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    logo = LOGO.read_text(encoding="utf-8").strip()
    boot, offline = ((WEB / name).read_text(encoding="utf-8") for name in _NOT_IMPORTED)
    digests = {name: digest(content) for name, content in assets.items()}
    identity = [release, page, logo, boot, offline, digests]
    folder = f"assets/{digest(json.dumps(identity).encode())}"
    site |= {f"{folder}/{name}": content for name, content in assets.items()}

    kept = {"folder": folder, "files": list(site), "pages": list(PAGE_TITLES)}
    site["offline.js"] = offline.replace("KEPT_FILES", json.dumps(kept)).encode()
    modules_of_page = [name for name in assets if name.startswith("web/") and name.endswith(".js")]
    for path in PAGE_TITLES:
        root = "../" if path else "./"
        site[f"{path}/index.html".lstrip("/")] = (
            Template(page)
            .substitute(
                root=root,
                assets=root + folder,
                boot=boot,
                logo=logo,
                icon=quote(logo),
                release=json.dumps(release).replace("<", "\\u003c"),
                links="".join(
                    f'<a href="{root}{name}" data-page="{name}"{" hidden" * (name in UNLISTED)}>'
                    f"{escape(title)}</a>"
                    for name, title in PAGE_TITLES.items()
                ),
                preloads="\n".join(
                    f'<link rel="modulepreload" href="{root}{folder}/{name}">'
                    for name in modules_of_page
                    if not name.endswith(_NOT_FOR_THE_PAGE)
                ),
            )
            .encode()
        )
    return site


def _assets(modules: Path) -> Files:
    web = files_in(WEB, "**/*.js") | files_in(WEB, "**/*.css")
    return {
        **{f"web/{name}": web[name] for name in web if not name.startswith(("transports/", *_NOT_IMPORTED))},
        **{f"thumbnails/{file}": thumbnail(name).encode() for file, name in THUMBNAILS.items()},
        "plotly.min.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
        "source-sans.woff2": (modules / _FONT).read_bytes(),
    }
