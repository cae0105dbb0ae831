import pytest

from scripts.harness import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()
