"""The `svm-playground` command."""

import argparse
from pathlib import Path


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 65535")
    return int(text)


def _app_file() -> Path:
    """A wheel carries app.py inside the package; a checkout has it at the top."""
    package = Path(__file__).parent
    return package / "_app" / "app.py" if (package / "_app").is_dir() else package.parent / "app.py"


def main() -> None:
    parser = argparse.ArgumentParser(prog="svm-playground", description="Start SVM Playground.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="address to listen on (default: 127.0.0.1, this computer only)"
    )
    parser.add_argument(
        "--port", type=_port, help="port to listen on (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    from streamlit.web.cli import main as streamlit

    # `streamlit run` finds .streamlit/config.toml beside the app, whatever the current folder.
    command = ["run", str(_app_file()), f"--server.address={arguments.host}"]
    if arguments.port:
        command.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        command.append("--server.headless=true")
    streamlit(command, prog_name="streamlit")


if __name__ == "__main__":
    main()
