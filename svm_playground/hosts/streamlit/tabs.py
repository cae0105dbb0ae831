"""Whether a visitor is still there, for work that goes on outside the script's run."""

from collections.abc import Callable

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def tab_watcher() -> Callable[[], bool]:
    """It tells any thread whether this run's tab has closed. Without a server there is none to close."""
    run = get_script_run_ctx()
    if not (run and runtime.exists()):
        return lambda: False
    server, session_id = runtime.get_instance(), run.session_id
    return lambda: not server.is_active_session(session_id)
