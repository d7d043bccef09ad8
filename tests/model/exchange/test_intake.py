import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.notebook import NamedPicture
from panfire.model.core.tables import RandomTable
from panfire.model.exchange.causes import by_cause
from panfire.model.exchange.intake import PictureUse, gather, plan_intake
from panfire.model.exchange.planning import Choices
from panfire.model.exchange.snapshot import Snapshot
from tests.support.vaults import PNG, fill, texts

RAT = "## Mill Rat\nAC 7 [12], HD 1, Att bite (1d3), ML 8\n- **Fever:** Save or sicken.\n"
MILL = f"# Mill\n\nSix Mill Rats nest here, by a [[Mill Rat]].\n\n## Finds (d2)\n1. Flour\n2. [[Finds]]\n\n{RAT}"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game.panfire", "peril") as made:
        yield made


def take(campaign, given, uses=None, **choices):
    intake = gather(given, campaign.system)
    planned = plan_intake(Snapshot(campaign), intake, Choices(**choices), uses and uses(intake))
    planned.carry_out(campaign)
    return planned.whole


def named(campaign, kind, name):
    return next(one for one in campaign.all(kind) if one.name == name)


def test_the_rest_is_a_page_with_its_tables_and_monsters_in_place_and_all_is_one_step(campaign):
    planned = take(campaign, MILL, link_names=True)
    assert (planned.warnings, planned.mentions) == ([], 1)
    assert texts(campaign)["Mill"] == (
        "Six [[Mill Rat]]s nest here, by a [[Mill Rat]].\n\n## Finds (d2)\n\n![[Finds]]\n\n"
        "## Mill Rat\n\n![[Mill Rat]]\n"
    )
    rat = named(campaign, Character, "Mill Rat")
    assert (rat.morale, rat.abilities[0].name, rat.notes) == (8, "Fever", "AC 7 [12], HD 1, Att bite (1d3), ML 8")
    campaign.undo()
    assert not texts(campaign) and not campaign.characters() and not campaign.undo_label


@pytest.mark.parametrize(
    ("top", "kept"),
    [
        ("# Old Mill\n", ""),
        ("Old Mill\n===\n", ""),
        ("**Old Mill**\n\n---\n\n", ""),
        ("Old Mill\n", ""),
        ("# [Old Mill](https://example.org)\n", None),
        ("Old Mill\nis by the ford, below the weir.\n\n## Loft\n", None),
        ("## Sluice\nIt is stuck fast with weed.\n\n## Loft\n", None),
        ("Owner: Hob\n", None),
        ("1. Sluice\n", None),
    ],
)
def test_a_pasted_title_is_only_the_name_unless_it_says_more(campaign, top, kept):
    words = "The wheel has not turned since spring.\n"
    (page,) = take(campaign, top + words).added
    assert page.text == (top if kept is None else kept) + words


@pytest.mark.parametrize("pages", ["offered", "all"])
def test_a_file_keeps_its_title(campaign, tmp_path, pages):
    (path := tmp_path / "Old Mill.md").write_bytes(b"# Old Mill\n\nThe wheel has not turned since spring.\n")
    (page,) = plan_intake(campaign, gather([path], campaign.system, pages=pages), Choices()).whole.added
    assert (page.name, page.text) == ("Old Mill", path.read_text(encoding="utf-8"))


def test_a_row_that_counts_a_monster_links_it_whichever_came_first(campaign, tmp_path):
    table = "# {} (d2)\n1. 2d6 Mill Rats\n2. Mill Rat droppings"
    take(campaign, table.format("Before"))
    assert take(campaign, RAT, link_names=True).mentions == 1
    take(campaign, [vault := fill(tmp_path / "Vault", {"A.md": table.format("After")})])
    for name in ("Before", "After"):
        rows = named(campaign, RandomTable, name).rows
        assert [row.text for row in rows] == ["2d6 [[Mill Rat]]s", "Mill Rat droppings"]
    take(campaign, [fill(vault, {"A.md": table.format("After").replace("droppings", "bones")})])
    assert [row.text for row in named(campaign, RandomTable, "After").rows] == ["2d6 [[Mill Rat]]s", "Mill Rat bones"]


def test_links_follow_a_table_that_comes_in_under_a_numbered_name(campaign):
    take(campaign, MILL)
    take(campaign, MILL)
    assert named(campaign, RandomTable, "Finds 2").rows[1].text == "[[Finds 2]]"
    assert "![[Finds 2]]" in texts(campaign)["Mill 2"] and "![[Mill Rat 2]]" in texts(campaign)["Mill 2"]


def test_a_vault_keeps_its_links_to_one_of_two_tables_of_a_name(campaign, tmp_path):
    gems = "# Gems\n|d1|Gem|\n|-|-|\n|1|{}|\n^gems"
    files = {
        "A.md": gems.format("Jet"),
        "B.md": gems.format("Opal"),
        "Loot.md": "|d1|Find|\n|-|-|\n|1|`dice: [[B^gems]]`|",
    }
    take(campaign, [vault := fill(tmp_path / "Vault", files)])
    assert named(campaign, RandomTable, "Loot").rows[0].text == "[[Gems 2]]"
    assert named(campaign, RandomTable, "Gems 2").rows[0].text == "Opal"
    assert not take(campaign, [vault]).summary


def test_among_many_files_a_bad_one_is_named_and_the_rest_come_in(campaign, tmp_path):
    files = {"rat.md": RAT, "odd.md": "Blob: AC 5, HD lots, Att ooze (1d6)", "empty.md": "", "scan.txt": b"%PDF"}
    paths = [fill(tmp_path, files) / name for name in files]
    with pytest.raises(BadInput, match="this is a PDF"):
        gather(paths, campaign.system, pages="none")
    found = gather(paths[:3], campaign.system, pages="none").findings
    assert len(found.monsters) == 1 and "odd.md, line 1: “Blob”" in found.warnings[0]
    assert "empty.md: it is empty." in found.warnings[1]
    assert any("scan.txt: this is a PDF" in warning for warning in take(campaign, paths).warnings)


def test_a_picture_is_a_handout_a_map_or_a_portrait(campaign, tmp_path):
    files = {"rat.md": RAT, "a.png": PNG, "b.png": PNG + b"b", "c.png": PNG + b"c"}

    def uses(intake):
        _, b, c = (file.kept.id for file in intake.notes.files)
        return {
            b: PictureUse("map"),
            c: PictureUse("portrait", intake.findings.monsters[0].id, portrait=PNG + b"small"),
        }

    take(campaign, [fill(tmp_path, files) / name for name in files], uses)
    assert {one.name: one.fogged for one in campaign.all(NamedPicture)} == {"a.png": False, "b.png": True}
    assert campaign.picture(named(campaign, Character, "Mill Rat").portrait) == PNG + b"small"


def test_warnings_are_grouped_by_cause_with_losses_first(campaign, tmp_path):
    files = {f"{at}.md": f"Eel {at}: AC {at + 8}, HD 2, Att bite (1d6)" for at in range(5)}
    files |= {"x.md": "d4 A\n1. a\n3. b\n\nd6 B\n1. a\n2. b\n5. c", "y.md": "Blob: AC 5, HD lots, Att ooze (1d6)"}
    groups = by_cause(take(campaign, [fill(tmp_path / "Vault", files)]).warnings)
    assert list(map(len, groups)) == [1, 2, 5] and "“Blob”" in groups[0][0]
