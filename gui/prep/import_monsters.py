"""A monster in the import's preview: what is doubtful about it, the NPC that it makes, and its text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.desk import Desk
from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.prep.import_panes import draw_excerpt
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.typed import typing
from panfire.model.core.character import Character
from panfire.model.core.monster import Monster
from panfire.model.core.words import percent
from panfire.model.exchange import corrections

_ABILITIES_SHOWN = 30
_DOUBTS_SHOWN = 4


def draw_monster(ui: Box, desk: Desk, draft: ImportDraft, at: int, show: Callable[[int], object]) -> None:
    """`show` goes to another monster."""
    found, correct = draft.intake.findings.monsters[at], partial(draft.correct, at)
    monster = found.monster
    title = ui.row("title")
    title.text("Monster's name", monster.name, partial(correct, corrections.renamed), "Name", title=True)
    following = draft.next_to_check(at)

    def go_on() -> None:
        correct(corrections.vouched_for)
        show(at if following is None else following)

    if found.doubts or following is not None:
        text = "Looks right" if following is None else "Looks right, next" if found.doubts else "Next to check"
        title.button(text, go_on, id="go on")
    sides = ui.row("sides", stretch=1, gap=14)
    page = sides.column("made", stretch=1).scroll_area()
    card = page.card("As an NPC", gap=5)
    for doubt in found.doubts[:_DOUBTS_SHOWN]:
        card.note(f"It {doubt}", "warning")
    npc = draft.made(found.id)
    if isinstance(npc, Character):
        card.label(desk.system.summary(npc), wrap=True).setAccessibleName("Converted")
    elif ("monster", at) not in draft.left_out and not draft.planning.running:
        card.note("It is in the campaign already, and stays as it is.")
    if monster.morale:
        card.label(f"Morale {monster.morale}")
    _draw_weapons(card.column("weapons", gap=2), monster, correct)
    _draw_abilities(card.column("abilities", gap=2), monster, correct)
    if isinstance(npc, Character) and npc.notes:
        draw_excerpt(page, "Its notes", npc.notes)
    page.space()
    written = sides.column("written", stretch=1)
    area = written.text_area("Stat line", found.text, partial(correct, corrections.rewritten))
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    if (typed := area.toPlainText()) != found.text and len(several := draft.monsters_in(typed)) > 1:

        def split() -> None:
            area.setPlainText(several[0].text)  # as any edit, which keeps its other corrections
            typing.flush()
            draft.add_monsters(several[1:], found.place)

        written.button(f"Split into {len(several)} monsters", split, id="split")
    written.note(f"{found.place}: edit it here to change the numbers.")


def _draw_weapons(ui: Box, monster: Monster, correct: Callable[..., None]) -> None:
    for at, attack in enumerate(monster.attacks):
        row = ui.row(at)
        row.label(f"{attack.name} {attack.rolled}", wrap=True, stretch=1)
        row.label(f"{percent(attack.critical_chance(monster.critical_range))} to Wound", "small_strong")
        row.button(
            "", partial(correct, corrections.without_weapon, at), "quiet", icon="x", name=f"Remove {attack.name}"
        )
    ui.entry("Add a weapon", partial(correct, corrections.with_weapons), "Add a weapon: 2 claws 1d4", stretch=0)
    if monster.attacks:
        ui.note("When its attack wins, a top face on any die Wounds. Many small dice do so far more often.")


def _draw_abilities(ui: Box, monster: Monster, correct: Callable[..., None]) -> None:
    for at, ability in enumerate(monster.abilities[:_ABILITIES_SHOWN]):
        row = ui.row(at)
        row.note(": ".join(filter(None, (ability.name, ability.text[:300]))), "plain", stretch=1)
        move, name = partial(correct, corrections.ability_as_description, at), f"{ability.name} is no ability"
        row.button("", move, "quiet", icon="x", name=name, hint="No ability: keep it in the description")
