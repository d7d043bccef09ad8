import pytest

from tests.support import scuffle


@pytest.fixture
def app(open_app, monkeypatch):
    """A fight is running: Dot and Gus against two copies of the library's Bouncer, from "Last orders"."""
    scuffle.install(monkeypatch)
    return open_app("scuffle")


@pytest.fixture
def empty_app(open_app, monkeypatch):
    scuffle.install(monkeypatch)
    return open_app("scuffle", sample=False)
