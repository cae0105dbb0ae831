"""Where the playground runs. Only a host knows its own framework."""

from pathlib import Path

WEB = Path(__file__).parents[1] / "web"
LOGO = Path(__file__).with_name("logo.svg")
