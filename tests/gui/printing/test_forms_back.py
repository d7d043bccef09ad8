"""Fillable sheets go out, are filled in through PDFium, and come back."""

from random import Random

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject
from pypdfium2 import raw

from panfire.gui.printing.job import Job
from panfire.gui.printing.order import Order
from panfire.gui.printing.output import write_pdf
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.secrecy import public_part
from panfire.model.exchange.forms import carried, fields, writing
from panfire.model.exchange.intake import gather, plan_intake
from panfire.model.exchange.planning import Choices
from panfire.model.exchange.reading import read_files
from panfire.model.pancakes.sheet import Skill
from panfire.model.peril.character import Trait
from panfire.model.peril.things import Ability, Memory
from panfire.model.systems import system_for
from tests.gui.printing.reading import read_pdf
from tests.gui.printing.test_documents import with_portrait
from tests.gui.printing.test_fillable import BOTH, assert_apart
from tests.support.forms import fields_of, fill_in, viewed

WORDS = [
    "Żółć",
    "Жанна",
    "ψυχή",
    "(a)",
    "\\",
    "3",
    "×",
    "d8",
    "two  spaces",
    "tab\t",
    "e\u0301",
    "#",
    "</b>",
    "[[Link]]",
    "long" * 9,
]


@pytest.fixture
def send(campaign, tmp_path):
    def written(*characters, kind="sheets", count=1, fillable=True):
        order = Order(kind, tuple(one.id for one in characters), count=count, fillable=fillable)
        list(write_pdf(Job(campaign, order), tmp_path / "sheet.pdf"))
        return tmp_path / "sheet.pdf"

    return written


def take(campaign, path):
    plan = plan_intake(campaign, gather([path], campaign.system), Choices()).whole
    assert not plan.undecided
    plan.carry_out(campaign)
    return plan


def veteran(campaign, rng):
    def text(most=4):
        return rng.choice(["", " "]) + " ".join(rng.choices(WORDS, k=rng.randint(1, most)))

    def many(make):
        return tuple(make(f"{text()} {at}") for at in range(rng.randint(15, 30)))

    system = campaign.system
    notes = "".join(text(90) + rng.choice(["\n", "\r\n", "\n\n", " \n"]) for _ in range(25))
    one = system.generate(campaign, rng).but(name=text(), notes=notes, gm_notes="Secret.", coins=rng.randrange(9999))
    (thing, *_) = things = system.kit.things(one)
    one = system.kit.with_things(
        one, things + many(lambda name: thing.but(name=name, note=text(30), count=rng.randint(1, 3)))
    )
    if system.key == "pancakes":
        return one.but(
            skills=many(lambda name: Skill(name=name, used=rng.random() < 0.5)), injuries=(text(400), "a\nb")
        )
    return one.but(
        traits=many(lambda name: Trait(name=name, kind=rng.choice(["wound", "gift"]), note=text())),
        memories=many(
            lambda name: Memory(name=name, kind=rng.choice(["skill", "spell"]), slots=rng.randrange(6), note=text())
        ),
        abilities=(Ability(name=text(), text=text(400), improved=2),),
    )


@BOTH
@pytest.mark.parametrize("seed", [1])
def test_out_and_back_with_no_edit_changes_nothing(campaign, send, seed):
    rng, system = Random(seed), campaign.system
    everyone = [
        veteran(campaign, rng),
        *(system.generate(campaign, rng, strength) for strength in (None, None, None, 0)),
    ]
    everyone += [
        system.quick_npc("Thug", {}),
        system.draft(),
        system.draft().but(name="Annis", role="npc", numberless=True),
    ]
    campaign.commit(Change("Gather", put=tuple(everyone)))
    path = send(*everyone)
    shown = fields_of(path)
    assert shown["1/notes/2"].page >= 2
    assert_apart(shown, read_pdf(path))
    findings = read_files([fill_in(path, {})], system)
    (archive,) = findings.archives
    assert findings.warnings == [] and archive.for_players
    assert (
        list(archive.characters) == [sent.sheet for sent in archive.sent.values()] == list(map(public_part, everyone))
    )


@pytest.mark.parametrize("game", ["pancakes"])
def test_an_edit_to_one_page_of_long_notes_leaves_the_rest_as_it_was(campaign, send, monkeypatch):
    monkeypatch.setattr(writing, "_LONGEST_STRING", 5_000)
    notes = " ".join(f"word{at}" for at in range(1500))
    campaign.commit(Change("Write", put=(hero := campaign.party(Character)[0].but(notes=notes),)))
    middle = fields_of(path := send(hero))["1/notes/2"].value
    take(campaign, fill_in(path, {"1/notes/2": "Ναι,\nда."}))
    assert campaign.get(Character, hero.id).notes == notes.replace(middle, "Ναι,\nда. ")


@pytest.mark.parametrize("game", ["pancakes"])
def test_several_sheets_come_back_with_every_kind_of_field(campaign, send):
    one, two, three = campaign.party(Character)[:3]
    typed = {"1/aim_used": "", "1/skill/2/standing": "Mastery", "3/name": "Żółć Жанна ψ", "3/aim": "lots"}
    plan = take(campaign, path := fill_in(send(one, two, three), typed))
    first = campaign.get(Character, one.id)
    assert (first.used_traits, first.skills[1].standing) == (("aim",), "mastery")
    assert [campaign.get(Character, other.id) for other in (two, three)] == [two, three.but(name="Żółć Жанна ψ")]
    assert ["“lots” in Aim" in warning for warning in plan.warnings] == [True]
    assert not take(campaign, path).replaced


@pytest.mark.parametrize("game", ["peril", "scuffle"])
def test_each_copy_of_a_blank_is_one_new_character(campaign, send, tmp_path):
    blank, before = send(kind="blank", count=2), len(campaign.party(Character))
    with pytest.raises(BadInput, match="nothing has been typed"):
        take(campaign, blank)
    hers, his = (fill_in(blank, {"2/name": name}, tmp_path / f"{name}.pdf") for name in ("Ewa", "Ivo"))
    (ewa,), (ivo,) = take(campaign, hers).added, take(campaign, his).added
    assert (ewa.name, ivo.name, ewa.status, len(campaign.party(Character))) == ("Ewa", "Ivo", "active", before + 2)
    campaign.commit(Change("Rename", put=(ewa.but(name="Ewa Bold"),)))
    again = take(campaign, hers)
    assert not (again.added or again.replaced) and campaign.get(Character, ewa.id).name == "Ewa Bold"
    # Her next sheet goes out from here, and is merged like anybody's.
    path = fill_in(send(ewa), {"1/notes": "Back."})
    campaign.commit(Change("Rename", put=(ewa.but(name="Ewa the Bold"),)))
    take(campaign, path)
    assert campaign.get(Character, ewa.id) == ewa.but(name="Ewa the Bold", notes="Back.")
    assert "imported before" in (again := take(campaign, hers)).warnings[0] and not again.summary


@BOTH
def test_a_blank_that_is_edited_further_is_merged_with_its_character(campaign, send):
    (ewa,) = take(campaign, path := fill_in(send(kind="blank"), {"1/name": "Ewa", "1/coins": "5"})).added
    campaign.commit(Change("Rename", put=(ewa := ewa.but(name="Ewa Bold", gm_notes="A spy"),)))
    plan = take(campaign, fill_in(path, {"1/coins": "", "1/notes": "Robbed."}))
    assert not plan.added and campaign.get(Character, ewa.id) == ewa.but(coins=0, notes="Robbed.")
    assert not take(campaign, path).summary


def rewritten(change):
    def spoil(path):
        writer = PdfWriter(clone_from=path)
        change(writer)
        writer.write(path)

    return spoil


def flatten(path):
    with viewed(path, path) as viewer:
        raw.FPDFPage_Flatten(viewer.pages[0], raw.FLAT_NORMALDISPLAY)


def cut_short_in_what_was_typed(path):
    with viewed(path) as viewer:
        viewer.type("1/name", "Eve")
        viewer.pdf.save(path, flags=raw.FPDF_INCREMENTAL)
    path.write_bytes(path.read_bytes()[:-300])


def foreign(writer):
    writer.metadata = None
    for at, widget in enumerate(writer.pages[0].annotations):
        widget.get_object()[NameObject("/T")] = TextStringObject(f"Text{at}")


def scribble(writer):
    writer.pages[0].annotations[-1].get_object()[NameObject("/V")] = TextStringObject("x")


def test_a_pdf_that_cannot_be_read_says_why(campaign, send, monkeypatch, capsys):
    path = send(campaign.party(Character)[0])
    good = path.read_bytes()

    def refusal(spoil, system=campaign.system):
        path.write_bytes(good)
        spoil(path)
        with pytest.raises(BadInput) as raised:
            read_files([path], system)
        return str(raised.value)

    assert "has been flattened" in refusal(flatten)
    assert "is encrypted" in refusal(rewritten(lambda writer: writer.encrypt("sesame", algorithm="RC4-128")))
    assert "damaged or incomplete" in refusal(cut_short_in_what_was_typed)
    assert "damaged or incomplete" in refusal(lambda _: path.write_bytes(good[:900] + good[-60:]))
    assert "is not one" in refusal(lambda _: path.write_text("d6 Omens", "utf-8"))
    assert "a form, but not a fillable sheet" in refusal(rewritten(foreign))
    assert "how this sheet was sent is damaged" in refusal(rewritten(scribble))
    assert "printed with no fields" in refusal(lambda _: send(kind="blank", fillable=False))
    assert "this campaign plays PANCAKES" in refusal(lambda _: None, system_for("pancakes"))
    with monkeypatch.context() as patch:
        patch.setattr(carried, "VERSION", carried.VERSION + 1)
        assert "newer Panfire" in refusal(lambda _: send(kind="blank"))
    for limit, words in {"FIELD_LIMIT": "0 fields", "PAGE_LIMIT": "0 pages", "FILE_LIMIT": "0 MB"}.items():
        monkeypatch.setattr(fields, limit, 0)
        assert f"limit of {words}" in refusal(lambda _: None)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("game", ["pancakes"])
def test_one_sheet_that_is_taken_out_of_a_file_still_comes_back(campaign, send):
    one, two = campaign.party(Character)[:2]
    writer = PdfWriter()
    writer.append(path := send(one, two), pages=[1])
    writer.update_page_form_field_values(writer.pages[0], {"2/aim": "9"})
    writer.write(path)
    assert take(campaign, path).replaced == [two.with_trait("aim", 9)]


def test_files_that_are_joined_give_every_sheet_though_their_fields_share_names(campaign, send, tmp_path):
    writer = PdfWriter()
    for name in ("Ewa", "Ivo"):
        writer.append(fill_in(send(kind="blank"), {"1/name": name}))
    writer.write(tmp_path / "both.pdf")
    assert [one.name for one in take(campaign, tmp_path / "both.pdf").added] == ["Ewa", "Ivo"]


@BOTH
def test_a_portrait_stays_and_is_not_told_as_a_change_of_the_gms(campaign, send):
    hero = campaign.system.generate(campaign, Random(1))
    with_portrait(campaign, hero)
    hero = campaign.get(Character, hero.id)
    [clash] = take(campaign, fill_in(send(hero), {"1/name": "Renamed"})).clashes
    assert clash.merge.kept == []
    assert campaign.get(Character, hero.id) == hero.but(name="Renamed")
