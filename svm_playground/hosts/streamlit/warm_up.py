"""Libraries that the first run needs, loaded while the first browser is still busy with its own files."""

import gc
import importlib
import threading

from svm_playground.hosts.streamlit.memory import keep_little_spare

# Streamlit imports the first two when it first shows a component and a logo.
_LIBRARIES = ("pandas", "PIL.Image", "scipy.optimize")


def _load() -> None:
    for library in _LIBRARIES:
        importlib.import_module(library)
    # Each full collection would otherwise stop everybody for a tenth of a second, to look through them.
    gc.freeze()
    gc.set_threshold(10_000)  # A run makes thousands of objects that end with it.


keep_little_spare()
warm_up = threading.Thread(target=_load, daemon=True)
warm_up.start()
