"""Peril Dice: one for each danger, less those that Skills remove. Also the scene that keeps the dangers."""

from collections.abc import Sequence
from dataclasses import dataclass

from panfire.model.core.change import Change
from panfire.model.core.dice import Die, Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Danger
from panfire.model.core.log import LogLine, dim, line, strong
from panfire.model.core.records import NAME_LIMIT
from panfire.model.core.world import World
from panfire.model.peril import rules
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import DANGER_LIMIT, Scene


@dataclass(frozen=True)
class PerilDie:
    danger: Danger
    die: Die | None  # None when a Skill removed it

    @property
    def result(self) -> str:
        return rules.PERIL_RESULTS[self.die.face - 1] if self.die and self.die.face else ""

    @property
    def cause(self) -> str:
        return f"{self.danger.name}, secret" if self.danger.secret else self.danger.name


def peril_die(throw: Throw, key: str, owner: PerilCharacter, danger: Danger) -> PerilDie:
    return PerilDie(danger, throw.die(f"{key}.peril.{danger.name}", 6, f"Peril Die for {danger.name}", owner))


def peril_dice(
    throw: Throw,
    key: str,
    owner: PerilCharacter,
    dangers: Sequence[Danger],
    skills: Sequence[str],
    preferred: Sequence[str],
) -> list[PerilDie]:
    """Skills remove the `preferred` dangers' dice first, latest choice first, then the others in order."""
    ranks = sum(skill.rank for skill in owner.skills if skill.name in skills)
    names = [danger.name for danger in dangers]
    removed = list(dict.fromkeys([*(name for name in reversed(preferred) if name in names), *names]))[:ranks]
    return [
        PerilDie(danger, None) if danger.name in removed else peril_die(throw, key, owner, danger) for danger in dangers
    ]


def peril_line(dice: Sequence[PerilDie], prefix: str = "") -> LogLine:
    results = " · ".join(f"{one.result} ({one.cause})" if one.die else f"no die for {one.cause}" for one in dice)
    return line(dim(prefix), results) if dice else ()


def public_perils(dice: Sequence[PerilDie]) -> str:
    return " · ".join(
        f"{one.result} ({'something unseen' if one.danger.secret else one.danger.name})" for one in dice if one.die
    )


def with_danger(dangers: Sequence[Danger], name: str, secret: bool = False) -> tuple[Danger, ...]:
    name = name.strip()
    if not name or len(name) > NAME_LIMIT:
        raise BadInput(f"A danger needs a name of 1 to {NAME_LIMIT} characters.")
    others = tuple(danger for danger in dangers if danger.name.casefold() != name.casefold())
    if len(others) >= DANGER_LIMIT:
        raise BadInput(f"There can be at most {DANGER_LIMIT} dangers at once.")
    return (*others, Danger(name=name, secret=secret))


def add_danger(world: World, name: str, secret: bool = False) -> Change:
    return Change("Add a danger", put=(Scene(dangers=with_danger(world.one(Scene).dangers, name, secret)),))


def remove_danger(world: World, name: str) -> Change:
    dangers = tuple(danger for danger in world.one(Scene).dangers if danger.name != name)
    return Change("Remove a danger", put=(Scene(dangers=dangers),))


def clear_scene() -> Change:
    return Change("New scene", put=(Scene(),))


def set_secret(world: World, name: str, secret: bool) -> Change:
    edit = Edit(world)
    dangers = world.one(Scene).dangers
    edit.put(Scene(dangers=tuple(one.but(secret=secret) if one.name == name else one for one in dangers)))
    if not secret:
        edit.log(line("A danger is revealed: ", strong(name), "."), public=f"A danger is revealed: {name}.")
    return edit.change("Hide a danger" if secret else "Reveal a danger")
