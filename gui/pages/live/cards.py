"""Everything has a card: one short account of it, for the pointer's peek, the pins, Find and the page itself."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from panfire.gui.pages import blocks as printed
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.games import paper_for
from panfire.gui.widgets.plain import with_numbers_tied
from panfire.model.core.cataloguing import gear_facts
from panfire.model.core.character import Character
from panfire.model.core.entries import link_to
from panfire.model.core.fight import Encounter
from panfire.model.core.goods.gear import Gear
from panfire.model.core.marks import LiveMark
from panfire.model.core.names import RULES, Named, named
from panfire.model.core.notebook import NamedPicture, NotebookPage
from panfire.model.core.references import references
from panfire.model.core.spells import Spell
from panfire.model.core.tables import RandomTable
from panfire.model.core.walking import marked
from panfire.model.core.words import counted
from panfire.model.text import tree
from panfire.model.text.pages import heading_called, section
from panfire.model.text.parsing import parse, parse_line
from panfire.model.text.runs import enlivened
from panfire.model.text.tree import Block, Blocks, Link, Paragraph, Run, Words

_ROWS_SHOWN = 12
_TEXT_SHOWN, _GLANCED_AT = 20_000, 1_500  # characters


class Card(NamedTuple):
    title: str
    subtitle: str
    blocks: Blocks
    portrait: str = ""


def card_of(desk: Desk, thing: Named, heading: str = "", brief: bool = False) -> Card | None:
    """None once the thing is gone. With a heading, that section of a page. A `brief` page is quick to lay out."""
    campaign, subtitle = desk.campaign, thing.noun[:1].upper() + thing.noun[1:]
    if thing.kind == RULES:
        text = campaign.links.rules.get(thing.id)
        return None if text is None else Card(thing.label, subtitle, parse(text))
    match entity := campaign.links.entity(thing.key):
        case None:
            return None
        case NotebookPage():
            return _page(entity, heading, _GLANCED_AT if brief else _TEXT_SHOWN)
        case Character():
            return Card(entity.label, subtitle, tuple(_character(desk, entity)), entity.portrait)
        case RandomTable():
            return Card(entity.label, f"Table, {entity.dice}", tuple(_table(entity)))
        case Encounter():
            return Card(entity.label, subtitle, tuple(_encounter(desk, entity)))
        case Spell():
            return Card(entity.label, subtitle, tuple(_spell(entity)))
        case Gear():
            return Card(entity.label, entity.shelf or subtitle, tuple(_gear(desk, entity)))
        case NamedPicture():
            return Card(entity.label, subtitle, (Paragraph((Link("", entity.label, embeds=True, thing=thing),)),))
    said = desk.system.described(entity)
    spells = (campaign.find(Spell, one.id) for one in references(entity) if one.kind == Spell.kind)
    listed = "\n".join(f"{at}. {link_to(spell.label)}" for at, spell in enumerate(filter(None, spells), 1))
    unsaid = (text for text in marked(entity, LiveMark) if text not in said)
    text = "\n\n".join([said, f"**Spells**\n\n{listed}" if listed else "", *unsaid])
    return Card(thing.label, subtitle, _start_of(text))


def _start_of(text: str, room: int = _TEXT_SHOWN) -> Blocks:
    if len(text) <= room:
        return parse(text)
    return *parse(text[:room].rpartition("\n")[0] or text[:room]), _aside("Open it for the rest.")


def _aside(text: str) -> Paragraph:
    return Paragraph((Words(text, "d"),))


def _page(page: NotebookPage, heading: str, room: int) -> Card:
    if heading and (found := heading_called(parse(page.text), heading)):
        return Card(found.title, page.label, section(parse(page.text), heading))
    blocks = _start_of(page.text, room) or (_aside("Nothing is written here yet."),)
    return Card(page.label, page.folder or "Page", blocks)


def _character(desk: Desk, character: Character, in_a_fight: bool = False) -> Iterator[Block]:
    """In a fight the panel has the numbers, so what is special about them comes first."""
    notes = [*_start_of(character.notes)]
    if character.gm_notes.strip() and not desk.solo:
        notes.append(tree.Quote((_aside("GM only"), *_start_of(character.gm_notes))))
    if character.numberless:
        yield from notes
        return
    card = paper_for(desk.system.key).card(desk.campaign, character)
    # A special ability's name is a sentence of its own, where a list's is a heading.
    abilities = [_line(line) for line in card.lines if line.lead.endswith(".")]
    numbers = [*_numbers(desk, character, card), *(_line(line) for line in card.lines if not line.lead.endswith("."))]
    yield from (*abilities, *notes, *numbers) if in_a_fight else (*numbers, *abilities, *notes)


def fighting_card(desk: Desk, character: Character) -> Blocks:
    return tuple(_character(desk, character, in_a_fight=True))


def _numbers(desk: Desk, character: Character, card: printed.Card) -> Iterator[Block]:
    stats = [(stat.label, stat.on_screen) for stat in card.stats]
    stats += [("Morale", str(character.morale))] if character.morale else []
    yield _in_a_line(stats)
    gauge = desk.system.gauge(desk.campaign, character)
    if character.is_major and gauge.current < gauge.maximum:
        yield _aside(f"{desk.system.gauge_name} now: {gauge.current} of {gauge.maximum}")


def _in_a_line(stats: Iterable[tuple[str, str]]) -> Paragraph:
    runs: list[Run] = []
    for label, value in stats:
        runs += [Words(" · " if runs else "", "d"), Words(f"{label}\N{NO-BREAK SPACE}"), Words(value, "b")]
    return Paragraph(enlivened(runs))


def _spell(spell: Spell) -> Iterator[Block]:
    if spell.terms:
        yield _in_a_line(spell.terms)
    yield from _start_of(spell.text)
    if spell.undoing.strip():
        yield _aside(f"Undone by: {spell.undoing}")


def _gear(desk: Desk, gear: Gear) -> Iterator[Block]:
    if facts := gear_facts(desk.campaign, desk.system.kit, gear):
        yield Paragraph(enlivened([Words(" · ".join(facts), "b")]))
    yield from _start_of(gear.thing.note)


def _line(line: printed.Paragraph) -> Paragraph:
    text = with_numbers_tied(line.text)
    return Paragraph(enlivened([Words(f"{line.lead} " if line.lead else "", "b"), Words(text)]))


def _table(table: RandomTable) -> Iterator[Block]:
    rows = [((Words(row.faces),), parse_line(row.text)) for row in table.rows[:_ROWS_SHOWN]]
    yield tree.Grid((((Words(table.dice),), (Words("Result"),)), *rows), ("right", "left"))
    if len(table.rows) > _ROWS_SHOWN:
        yield _aside(f"And {counted(len(table.rows) - _ROWS_SHOWN, 'more row')}.")


def _encounter(desk: Desk, encounter: Encounter) -> Iterator[Block]:
    for group in encounter.groups:
        if npc := desk.campaign.find(Character, group.npc):
            hidden = Words(" (hidden)" if group.hidden else "", "d")
            yield Paragraph((Words(f"{group.count} × "), Link("", npc.label, thing=named(npc)), hidden))
    if encounter.dangers:
        yield tree.Dangers(encounter.dangers, ())
    yield from _start_of(encounter.notes)
