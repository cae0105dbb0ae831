"""What Pyodide does at publishing: it draws the first screens, and compiles the modules that they needed."""

import json
import py_compile
import sys
from pathlib import Path

from svm_playground.hosts.site.tab import Tab
from svm_playground.session.frame import DEFAULT_ASPECT

# A frame's field covers aspects within 12% of its own. The page begins with the default, as any Session does.
_ASPECTS = [DEFAULT_ASPECT * 1.24**step for step in range(-4, 4)]
_SESSION = "baked"


def bake(stage: Path) -> None:
    """`stage` holds addresses.json, and the sources in stdlib/ and packages/."""
    addresses = json.loads((stage / "addresses.json").read_text(encoding="utf-8"))
    screens = [f"[{','.join(_screens(page, query))}]" for page, query in addresses]
    (stage / "screens.json").write_text(json.dumps(screens), encoding="utf-8")
    for module in list(sys.modules.values()):
        _compile(stage, getattr(module, "__file__", None) or "")


def _screens(page: str, query: str) -> list[str]:
    tab, screens = Tab(_SESSION, page, query), []
    for aspect in _ASPECTS:
        tab.receive(json.dumps({"session": _SESSION, "client": "", "actions": [], "aspect": aspect}))
        screens.append(tab.screen())
    return screens


def _compile(stage: Path, file: str) -> None:
    """Bytecode takes the source's place. It is larger, so what the start does not import stays as source."""
    _, is_standard, name = file.partition(".zip/")
    source = stage / "stdlib" / name if is_standard else Path(file)
    if source.suffix == ".py" and source.is_relative_to(stage) and source.exists():
        shown = "/".join(source.relative_to(stage).parts[1:])
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", shown, doraise=True, invalidation_mode=mode)
        source.unlink()
