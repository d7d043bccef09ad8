from argparse import ArgumentParser

import pytest

from panfire.gui.printing.command import add_print_arguments, run_print
from panfire.model.campaign.campaign import Campaign
from tests.gui.printing.reading import read_pdf
from tests.support import scuffle


@pytest.fixture
def game():
    """Tests of the real games' pages parametrize this."""
    return "scuffle"


@pytest.fixture
def campaign(game, tmp_path, monkeypatch, qapp):
    scuffle.install(monkeypatch)
    with Campaign.create(tmp_path / "table.panfire", game, "Closing Time", sample=True) as campaign:
        yield campaign


@pytest.fixture
def printed(campaign, tmp_path):
    """Runs `panfire print` beside the open campaign, and reads the pages back."""

    def run(*arguments):
        parser = ArgumentParser()
        parser.set_defaults(campaign=campaign.path)
        add_print_arguments(parser)
        run_print(parser.parse_args(["-o", str(tmp_path / "out.pdf"), *arguments]))
        return read_pdf(tmp_path / "out.pdf")

    return run
