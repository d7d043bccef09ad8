"""One side's choices for an exchange, as a single attack and a group's both draw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from panfire.gui.peril.parts import PerilPanel, answer_chips, ask_for_answers, skill_chips, trait_switch
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.fight import Danger
from panfire.model.core.records import toggled
from panfire.model.core.words import free_name
from panfire.model.peril import gear
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.exchange import Reply, Role
from panfire.model.peril.perils import PerilDie, with_danger, with_dangers
from panfire.model.peril.sides import Side, Strike
from panfire.model.peril.state import Scene
from panfire.model.peril.things import THROWN, Item

REPLIES: dict[Reply, str] = {
    "strike": "Fights back",
    "hold": "Keeps the damage for another attacker",
    "helpless": "Cannot fight back",
}
_SECRET = "secret danger"


def _weapon_words(item: Item) -> str:
    """Short enough for the drop-down on one side's card."""
    if not item.weapon:
        return item.label
    words = f"{'Thrown thing' if item == THROWN else item.name}, {item.weapon.damage}"
    return words if theme.is_large() else f"{words}, {item.weapon.harm}"


@dataclass(frozen=True)
class SideBox:
    panel: PerilPanel[Any, Any]
    role: Role
    side: Callable[[], Side]  # as it now is
    put: Callable[[Side], object]

    def edit(self, **choices: Any) -> None:
        self.put(self.side().but(**choices))

    def draw_choices(self, card: Box, strike: Strike, other: str, ranged: bool) -> None:
        """The weapon, the bonus, Traits and Skills. `other` names the opponent."""
        side, who, title, rolls = self.side(), strike.who, self.role.title(), strike.handful is not None
        if rolls:
            weapons = list({item.label: _weapon_words(item) for item in who.weapons(ranged)}.items())
            row = card.row("weapon", gap=6)
            row.choice(
                f"{title}’s weapon", weapons, strike.item.label, lambda label: self.edit(weapon=label), stretch=1
            )
            bonus = f"{title}’s bonus or penalty"
            self.panel.roll_number(row, bonus, side.bonus, lambda value: self.edit(bonus=value), -99, 99)
        chips = card.flow("chips", gap=4)
        for at, item in enumerate(who.items):
            if item.thrown:
                chips.button(f"Pick up {item.name}", partial(self._pick_up, who.id, at), "chip", id=f"pick-up-{at}")
        for trait in who.traits if rolls else ():
            trait_switch(chips, who, trait, side.effect(trait.name), partial(self._use_trait, trait.name))
        skill_chips(chips, who, side.skills, lambda skills: self.put(side.with_skills(skills)))
        for use in side.uses(who) if rolls else ():
            row = card.row(("step", use.name), gap=6)
            row.label(f"{use.name}: {who.label if use.helps else other} steps it", "small", "dim", stretch=1)
            row.button(
                "↑ up" if use.step > 0 else "↓ down",
                partial(self.put, side.with_step(use.name, -use.step)),
                "chip",
                name=f"{who.label}: step for {use.name}",
                hint="Click to step the die the other way.",
            )

    def _pick_up(self, id: str, at: int) -> None:
        who = self.panel.campaign.get(PerilCharacter, id)
        self.panel.desk.commit(gear.pick_up(self.panel.campaign, who, at))

    def _use_trait(self, name: str, effect: int) -> None:
        self.put(self.side().with_trait(name, effect))

    def draw_perils(
        self, card: Box, who: PerilCharacter, perils: Sequence[PerilDie], usual: Danger, with_dice: bool = True
    ) -> None:
        """A row for each danger. The last one ends with the menu that adds another."""
        side, role, row = self.side(), self.role, None
        for peril in perils:
            danger = peril.danger
            if with_dice:
                row = self.panel.peril_row(card, peril)
            else:
                row = card.row(("danger", danger.name), gap=7)
                row.label(
                    f"Peril Die for {peril.cause}" if peril.die else f"No die for {peril.cause}",
                    "small",
                    "dim",
                    stretch=1,
                )
            answer_chips(row, who, side, perils, peril, self.put)
            if danger in side.dangers:
                drop = partial(self.edit, dangers=toggled(side.dangers, danger, False))
            elif danger == usual:
                drop = partial(self.edit, usual_die=False)
            else:
                continue
            row.button("", drop, "quiet", icon="x", name=f"Remove the {role}’s die for {danger.name}")
        name = f"Add a danger for the {role}"
        if row is None:
            row = card.row("perils")
            row.label("No Peril Dice", "small", "dim", stretch=1)
            row.menu("+ Danger", self._dangers(side), "chip", name=name)
        else:
            row.menu("", self._dangers(side), "quiet", icon="plus", name=name)
        if naming := self.panel.remembered(f"naming/{role}"):
            hint = f"Name the {naming}, then Enter"
            card.entry(f"The {role}’s danger", self._name_danger, hint, id=f"{role}-danger", each_line=False)
        ask_for_answers(card, side, perils)

    def _dangers(self, side: Side) -> list[Command | None]:
        def add(danger: Danger) -> None:
            self.edit(dangers=with_danger(side.dangers, danger.name, danger.secret))

        def ask(secret: bool) -> None:
            self.panel.remember(f"naming/{self.role}", _SECRET if secret else "danger")
            self.panel.focus(f"{self.role}-danger")

        scene = [danger for danger in self.panel.campaign.one(Scene).dangers if danger not in side.dangers]
        commands: list[Command | None] = [
            Command(f"{one.name} (secret)" if one.secret else one.name, partial(add, one)) for one in scene
        ]
        if not side.usual_die:
            commands.append(Command("The usual die", partial(self.edit, usual_die=True)))
        if self.panel.desk.solo:
            unnamed = Danger(name=free_name("something unseen", (danger.name for danger in side.dangers)))
            last = Command("An unnamed one", partial(add, unnamed))
        else:
            last = Command("Name a secret one…", partial(ask, True))
        return [*commands, None, Command("Name another…", partial(ask, False)), last]

    def _name_danger(self, name: str) -> None:
        secret = self.panel.remembered(f"naming/{self.role}") == _SECRET
        self.edit(dangers=with_dangers(self.side().dangers, name, secret))
        self.panel.remember(f"naming/{self.role}", "")
        self.panel.take_keyboard()
