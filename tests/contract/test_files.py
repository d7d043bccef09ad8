"""A game's records go through the campaign file, the commands and an export unchanged."""

from panfire.gui.cli import main
from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.check import check


def records(campaign):
    return {name: campaign.all(kind) for name, kind in campaign.system.entity_types.items()}


def test_a_whole_campaign_is_exported_and_comes_back_equal(key, tmp_path):
    old, new, export = (str(tmp_path / name) for name in ("old.panfire", "new.panfire", "export.json"))
    for command in (
        ["new", old, "--system", key, "--sample"],
        ["generate", old, "--count", "3", "--seed", "1"],
        ["generate", old, "--npc", "--seed", "2"],
        ["export", old, "-o", export],
        ["new", new, "--system", key],
        ["import", new, export],
    ):
        assert not main(command), command
    with Campaign.open(old) as first, Campaign.open(new) as second:
        assert records(first) == records(second)
    assert check(tmp_path / "new.panfire").problems == []
