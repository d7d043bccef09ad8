"""A Wound that is not applied yet: read it, change it, or sunder something to prevent it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from panfire.gui.peril.parts import PerilPanel
from panfire.gui.peril.row_menu import row_menu
from panfire.gui.widgets import plain
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.log import Tone
from panfire.model.core.records import clipped
from panfire.model.peril.rows import wound_form
from panfire.model.peril.things import HARMS
from panfire.model.peril.wounds import PendingWound, Ruling


def draw_harm_choice(panel: PerilPanel[Any, Any], box: Box) -> None:
    """For an action whose `harm` picks the Wound table."""
    harms = [(harm, harm.title()) for harm in HARMS]
    box.choice("Kind of harm", harms, panel.action.harm, lambda harm: panel.change(harm=harm))


def draw_wounds(panel: PerilPanel[Any, Any], card: Box, wounds: Sequence[PendingWound], brief: bool = False) -> None:
    for number, wound in panel.wound_pager.shown(card, list(enumerate(wounds, 1))):
        draw_wound(panel, card, wound, number, brief)


def draw_wound(panel: PerilPanel[Any, Any], card: Box, wound: PendingWound, number: int, brief: bool = False) -> None:
    """For an action with `rulings`. A `brief` one is a single row, until its menu asks for a typed Wound."""
    ruling: Ruling = panel.action.rulings.get(wound.key) or Ruling()

    def rule(**choices: Any) -> None:
        rulings = panel.action.rulings
        panel.change(rulings=rulings | {wound.key: (rulings.get(wound.key) or Ruling()).but(**choices)})

    open_to_rule, opened = wound.state not in ("none", "waived"), panel.open_wound == wound.key
    brief = brief and not ruling.text and wound.state != "undecided" and not opened
    well = card.consequence(gap=5)
    row = well.row("wound")
    if wound.die:
        panel.die(row, wound.die)
    words = row.column("words", stretch=1, gap=0)
    spared = {"prevented": " (prevented)", "waived": " (waived)"}.get(wound.state, "")
    tone: Tone = "dim" if spared else "bad" if wound.trait else "plain"
    words.label(wound.title + spared, "strong", tone, wrap=True)
    told = " · ".join(filter(None, (wound.working, wound.trait.note if wound.trait else "")))
    words.label(told, "small", "dim", wrap=not brief).setToolTip(plain.tip(told) if brief else "")
    commands: list[Command | None] = [
        Command("As rolled", partial(rule, text="", waived=False)),
        Command("No Wound", partial(rule, waived=True)),
        None,
    ]
    if brief:
        commands.insert(2, Command("Type one from a book…", lambda: _ask_for_text(panel, wound.key)))
        if open_to_rule:
            _draw_guards(row, wound, number, rule, chips=1)
    forms = tuple(one.but(text=wound_form(one.text, wound.permanent)) for one in wound.table.rows)
    table = wound.table.but(rows=forms)
    row_menu(row, "Change", f"Change Wound {number}", commands, table, lambda text: rule(text=text, waived=False))
    if not brief and (open_to_rule or ruling.text or opened):
        row = well.row("choices", gap=6)
        hint = "Or type a Wound from a book"
        row.text(f"Type Wound {number}", ruling.text, lambda text: rule(text=text), hint, id=f"wound {wound.key}")
        _draw_guards(row, wound, number, rule, chips=2)


def _ask_for_text(panel: PerilPanel[Any, Any], key: str) -> None:
    panel.open_wound = key
    panel.focus(f"wound {key}")


def _draw_guards(row: Box, wound: PendingWound, number: int, rule: Callable[..., None], chips: int) -> None:
    def sunder(label: str, on: bool) -> None:
        rule(sunder=label if on else "")

    guards = list({item.label: item for item in wound.guards}.values())
    if wound.sundered and wound.sundered not in guards[:chips]:
        guards.sort(key=lambda item: item != wound.sundered)  # its chip is the way to take it back
    for item in guards[:chips]:
        row.chip(
            "Sunder shield" if item.shield and chips == 1 else f"Sunder {clipped(item.name, 10 * chips)}",
            item == wound.sundered,
            partial(sunder, item.label),
            name=f"Sunder {item.name} against Wound {number}",
            hint=f"{wound.victim.label} loses {item.name}, and takes no Wound.",
        )
    if guards[chips:]:
        others = [Command(f"Sunder {item.name}", partial(sunder, item.label, True)) for item in guards[chips:]]
        row.menu("", others, "quiet", icon="ellipsis", name=f"Sunder something else against Wound {number}")
