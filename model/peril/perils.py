"""Peril Dice: one for each danger, less those that Skills remove. Also the scene that keeps the dangers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field

from panfire.model.core.change import Change
from panfire.model.core.dangers import dangers_typed
from panfire.model.core.dice import Die, Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Danger
from panfire.model.core.log import LogLine, dim, line, strong
from panfire.model.core.records import NAME_LIMIT, Name, Record, toggled
from panfire.model.core.words import listed, same_name
from panfire.model.core.world import World
from panfire.model.peril import rules
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import DANGER_LIMIT, Scene


@dataclass(frozen=True)
class PerilDie:
    danger: Danger
    die: Die | None  # None when a Skill removed it
    skill: str = ""  # the one that did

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
    answers: Mapping[str, str] | None = None,
) -> list[PerilDie]:
    """Skills remove only the `preferred` dangers' dice, one for each rank and the latest choice first.

    `answers` names the Skill for a danger. With none named, any of `skills` will do.
    """
    ranks = {skill.name: skill.rank for skill in owner.skills if skill.name in skills}
    present = {danger.name for danger in dangers}
    removed: dict[str, str] = {}
    for name in dict.fromkeys(reversed(preferred)):
        able = [skill for skill, left in ranks.items() if left and (answers or {}).get(name, skill) == skill]
        if able and name in present:
            removed[name] = able[0]
            ranks[able[0]] -= 1
    return [
        PerilDie(one, None, removed[one.name]) if one.name in removed else peril_die(throw, key, owner, one)
        for one in dangers
    ]


class SkillUse(Record):
    """The Skills that a roll brings, and the dangers that the table says they answer."""

    skills: tuple[Name, ...] = ()
    removed: tuple[Name, ...] = ()  # the dangers that are answered, in the order that they were chosen
    answers: dict[Name, Name] = Field(default_factory=dict)  # by which Skill
    # Spare ranks take the other dangers in order. Only a roll left waiting in format 1 has it, to keep its dice.
    answers_any: bool = False

    @classmethod
    def upgraded(cls, fields: dict[str, Any], format: int) -> dict[str, Any]:
        return fields | {"answers_any": True} if format == 1 and fields.get("skills") else fields

    def with_skills(self, skills: Sequence[str]) -> Self:
        return self.but(skills=tuple(skills), answers_any=False)

    def with_answer(self, dice: Sequence[PerilDie], danger: str, skill: str) -> Self:
        """With this Skill, or with none, answering a danger. The other `dice` stay as they are shown."""
        shown = {one.danger.name: one.skill for one in dice if not one.die}
        others = [name for name in dict.fromkeys((*self.removed, *shown)) if name in shown]
        removed, answers = toggled(others, danger, bool(skill)), shown | {danger: skill}
        return self.but(removed=removed, answers={name: answers[name] for name in removed}, answers_any=False)

    def peril_dice(self, throw: Throw, key: str, owner: PerilCharacter, dangers: Sequence[Danger]) -> list[PerilDie]:
        others = [danger.name for danger in reversed(dangers)] if self.answers_any else []
        return peril_dice(throw, key, owner, dangers, self.skills, [*others, *self.removed], self.answers)


def peril_line(dice: Sequence[PerilDie], prefix: str = "", gathered: bool = False) -> LogLine:
    """`gathered` is for the dice of many rolls: each danger once, with its results counted."""
    results = _results([(one.result, one.cause) for one in dice], gathered)
    return line(dim(prefix), results) if dice else ()


def public_perils(dice: Sequence[PerilDie], gathered: bool = False) -> str:
    causes = [(one.result, "something unseen" if one.danger.secret else one.danger.name) for one in dice if one.die]
    return _results(causes, gathered)


def _results(results: Sequence[tuple[str, str]], gathered: bool) -> str:
    if gathered:
        by_cause: dict[tuple[bool, str], list[str]] = {}
        for (result, cause), times in Counter(results).items():
            by_cause.setdefault((bool(result), cause), []).append(f"{result} ×{times}" if times > 1 else result)
        results = [(", ".join(words) if rolled else "", cause) for (rolled, cause), words in by_cause.items()]
    return " · ".join(f"{result} ({cause})" if result else f"no die for {cause}" for result, cause in results)


def with_danger(dangers: Sequence[Danger], name: str, secret: bool = False) -> tuple[Danger, ...]:
    name = name.strip()
    if not name or len(name) > NAME_LIMIT:
        raise BadInput(f"A danger needs a name of 1 to {NAME_LIMIT} characters.")
    others = tuple(danger for danger in dangers if not same_name(danger.name, name))
    if len(others) >= DANGER_LIMIT:
        raise BadInput(f"There can be at most {DANGER_LIMIT} dangers at once.")
    return (*others, Danger(name=name, secret=secret))


def with_dangers(dangers: Sequence[Danger], typed: str, secret: bool) -> tuple[Danger, ...]:
    """One for each line, but for a line with a secret one in brackets, which is a list as on a page."""
    for text in [one for one in typed.splitlines() if one.strip()] or [""]:
        for name, bracketed in dangers_typed(text):
            dangers = with_danger(dangers, name, secret or bracketed)
    return tuple(dangers)


def _put_in_play(scene: Scene, dangers: tuple[Danger, ...]) -> Scene:
    """A danger is either ticked or not, never both."""
    waiting = (old for old in scene.unticked if not any(same_name(old.name, one.name) for one in dangers))
    return scene.but(dangers=dangers, unticked=tuple(waiting))


def add_danger(world: World, name: str, secret: bool = False) -> Change:
    scene = world.one(Scene)
    return Change("Add a danger", put=(_put_in_play(scene, with_dangers(scene.dangers, name, secret)),))


def remove_danger(world: World, name: str) -> Change:
    scene = world.one(Scene)
    dangers = tuple(danger for danger in scene.dangers if danger.name != name)
    return Change("Remove a danger", put=(scene.but(dangers=dangers),))


def clear_scene() -> Change:
    return Change("New scene", put=(Scene(),))


def unticked_line(dangers: Sequence[Danger]) -> LogLine:
    return line(dim(f"Dangers no longer ticked: {listed(one.name for one in dangers)}."))


def with_unticked(scene: Scene, dangers: Sequence[Danger]) -> Scene:
    """These leave the rolls, and stay at hand."""
    names = {danger.name for danger in dangers}
    return scene.but(
        dangers=tuple(one for one in scene.dangers if one.name not in names),
        unticked=(*(one for one in scene.unticked if one.name not in names), *dangers),
    )


def tick_danger(world: World, danger: Danger, on: bool) -> Change:
    scene = world.one(Scene)
    if on:
        return Change(
            "Tick a danger", put=(_put_in_play(scene, with_danger(scene.dangers, danger.name, danger.secret)),)
        )
    return Change("Untick a danger", put=(with_unticked(scene, [danger]),))


def set_secret(world: World, name: str, secret: bool) -> Change:
    edit, scene = Edit(world), world.one(Scene)
    edit.put(scene.but(dangers=tuple(one.but(secret=secret) if one.name == name else one for one in scene.dangers)))
    if not secret:
        edit.log(line("A danger is revealed: ", strong(name), "."), public=f"A danger is revealed: {name}.")
    return edit.change("Hide a danger" if secret else "Reveal a danger")
