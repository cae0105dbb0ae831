"""Starting the app: the `svm-playground` command, and what the server does once it listens."""

import argparse
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Say where the app is and open it. It belongs to the app, so `streamlit run app.py` does the same."""
    from streamlit import get_option, net_util
    from streamlit.web.server.server_util import get_display_address, get_url

    from svm_playground.lessons.review import report_mistakes

    # Streamlit would ask an outside service whenever another site's page tries its WebSocket, and has no
    # option against that. Its welcome, which asks too, is hidden in config.toml.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]

    listening_on = str(get_option("server.address"))
    host = get_display_address(listening_on)
    url = get_url(f"[{host}]" if ":" in host else host)
    lines = [f"SVM Playground is at {url}"]
    if host != listening_on:
        # This reads the routing table, and sends nothing.
        lines.append(f"Others on your network can open {get_url(str(net_util.get_internal_ip()))}")
    print("", *lines, "Press Ctrl+C to stop it.", "", sep="\n", flush=True)
    report_mistakes()
    if not get_option("server.headless"):
        # The port already takes requests. A thread, because this may wait until the browser closes.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    yield


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 65535")
    return int(text)


def _app_file() -> Path:
    """A wheel carries app.py inside the package; a checkout has it at the top."""
    package = Path(__file__).parent
    return package / "_app" / "app.py" if (package / "_app").is_dir() else package.parent / "app.py"


def _publish(folder: Path, lessons: Path | None) -> None:
    from svm_playground.hosts.site.fetching import PublishError
    from svm_playground.hosts.site.publish import publish

    try:
        publish(folder, lessons, partial(print, flush=True))
    except PublishError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to finish the site.")
    print(f'The site is in {folder}. Copy it to any web host, or try it: python -m http.server -d "{folder}"')


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svm-playground", description="Start SVM Playground.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="address to listen on (default: 127.0.0.1, this computer only)"
    )
    parser.add_argument(
        "--port", type=_port, help="port to listen on (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    about = "write the playground as a static site, which needs no server of its own"
    commands = parser.add_subparsers(dest="command", title="instead of starting it", metavar="[publish]")
    publish = commands.add_parser("publish", help=about, description=f"{about.capitalize()}. It needs npm.")
    publish.add_argument("folder", type=Path, metavar="FOLDER", help="where to write it")
    publish.add_argument("--lessons", type=Path, metavar="DIR", help="a folder of your own lessons to add")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.command == "publish":
        return _publish(arguments.folder, arguments.lessons)

    from streamlit.web.cli import main as streamlit

    # `streamlit run` finds .streamlit/config.toml beside the app, whatever the current folder.
    command = ["run", str(_app_file()), f"--server.address={arguments.host}"]
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    elif os.environ.get("BROWSER"):
        # Streamlit takes Linux without a display to have no browser, but WSL and remote editors name one.
        command.append("--server.headless=false")
    streamlit(command, prog_name="streamlit")


if __name__ == "__main__":
    main()
