import pytest

from scripts.harness import Server, publish, static_host


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public") / "my course" / "svm"
    publish(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with static_host(site_folder.parents[1], "/my%20course/svm") as running:
        yield running


@pytest.fixture(autouse=True)
def nothing_was_contained(caplog):
    """The app logs an unexpected error and carries on. A test must not."""
    yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name == "svm_playground"] == []
