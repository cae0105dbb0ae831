import pytest

from scripts.harness import Server


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture(autouse=True)
def nothing_was_contained(caplog):
    """The app logs an unexpected error and carries on. A test must not."""
    yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name == "svm_playground"] == []
