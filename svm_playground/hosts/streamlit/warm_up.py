"""Libraries that the first run needs, loaded while the first browser is still busy with its own files."""

import importlib
import threading

# Streamlit imports the first two when it first shows a component and a logo.
_LIBRARIES = ("pandas", "PIL.Image", "scipy.optimize")

warm_up = threading.Thread(target=lambda: list(map(importlib.import_module, _LIBRARIES)), daemon=True)
warm_up.start()
