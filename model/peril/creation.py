"""Making a character, one pick from a table at a time."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from panfire.model.core.errors import BadInput
from panfire.model.core.names import unlinked
from panfire.model.core.records import LINE_LIMIT, clipped, new_id, without
from panfire.model.core.tables import RandomTable, Row
from panfire.model.core.world import World
from panfire.model.peril import content, edits, outfit, rows, spellbook
from panfire.model.peril.character import PerilCharacter, Pick, Trait, TraitKind
from panfire.model.peril.classes import FIRST_SPELLS, class_of, reclassed, spells_brought
from panfire.model.peril.picking import Wish, plain, wished_row
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.sways import SUGGESTIONS as SUGGESTIONS
from panfire.model.peril.sways import suggestion as suggestion
from panfire.model.peril.sways import swayed as swayed
from panfire.model.peril.things import Ability, Item, Memory

N = TypeVar("N", bound=Item | Memory | Ability)


class Step(NamedTuple):
    """One roll of character creation."""

    title: str
    role: str


STEPS = {
    "profile1": Step("First Profile", "profile"),
    "profile2": Step("Second Profile", "profile"),
    "form1": Step("First Form", "form"),
    "form2": Step("Second Form", "form"),
    "gift": Step("Gift", "gift"),
    "fault": Step("Fault", "fault"),
    "background": Step("Background", "backgrounds"),
    "ability1": Step("First ability", "abilities"),
    "ability2": Step("Second ability", "abilities"),
    "spell1": Step("First spell", "spells"),
    "spell2": Step("Second spell", "spells"),
    "weapon": Step("Weapon", "weapons"),
    "armor": Step("Armor or shield", "armor"),
    "gear1": Step("Gear", "gear"),
    "gear2": Step("More gear", "gear"),
    "oddment": Step("Oddment", "oddments"),
    "purse": Step("Purse", "purse"),
}
CARDS: dict[TraitKind, tuple[str, ...]] = {
    "profile": ("profile1", "profile2"),
    "form": ("form1", "form2"),
    "gift": ("gift",),
    "fault": ("fault",),
}
_KINDS = {key: kind for kind, keys in CARDS.items() for key in keys}
TRAIT_STEPS = tuple(_KINDS)
EQUIPMENT = ("weapon", "armor", "gear1", "gear2", "oddment", "purse")
CLASS_SKILL = "skill"
_CLASS_THING = "thing"  # with a number, the key of a pick that the class made
# A roll on these tables is thrown again if it repeats another.
_NO_TWINS = ("abilities", "spells", "gear")
TRIES = 20  # a GM's own table may have no row that will do


def step(key: str) -> Step:
    """One of `STEPS`, or one that a class adds."""
    if key in STEPS:
        return STEPS[key]
    if key.startswith("spell"):
        return Step(f"Spell {key.removeprefix('spell')}", "spells")
    return Step("Class Skill", CLASS_SKILL) if key == CLASS_SKILL else Step("Starting thing", _CLASS_THING)


def _spells_due(world: World | None, character: PerilCharacter) -> int:
    chosen = class_of(world, character) if world else None
    due = spells_brought(chosen, 0) if chosen and chosen.templates else 0
    due = due or (FIRST_SPELLS if character.magic_dice else 0)
    return min(due, len(spellbook.list_for(world, chosen).table.rows)) if world and due else due


def steps_for(character: PerilCharacter, world: World | None = None) -> list[str]:
    """The rolls that this character needs: a class stands in for abilities, and magic dice bring spells.

    Given the world, the class says how many spells, and may add a roll among its Skills.
    """
    chosen = class_of(world, character) if world else None
    skill = [CLASS_SKILL] if chosen and len(chosen.skill_choices) > 1 else []
    abilities = [] if character.class_id else ["ability1", "ability2"]
    spells = [f"spell{at + 1}" for at in range(_spells_due(world, character))]
    return [*TRAIT_STEPS, *skill, "background", *abilities, *spells, *EQUIPMENT]


def step_table(world: World, key: str, character: PerilCharacter | None = None) -> RandomTable:
    """Given the character, their class's own list where it has one."""
    chosen, role = class_of(world, character) if character else None, step(key).role
    if role == CLASS_SKILL:
        return content.numbered("The class’s Skills", chosen.skill_choices if chosen else ())
    return spellbook.list_for(world, chosen).table if role == "spells" else content.table(world, role)


def class_things(character: PerilCharacter) -> list[str]:
    """What their class gave them, by name."""
    picks = (pick for key, pick in character.picks.items() if step(key).role == _CLASS_THING)
    return [pick.gave or pick.text for pick in picks]


def _with_card(character: PerilCharacter, kind: TraitKind) -> PerilCharacter:
    words = [character.picks[key].text for key in CARDS[kind] if key in character.picks]
    traits = [trait for trait in character.traits if trait.kind != kind]
    if words:
        distinct = list(dict.fromkeys(words))
        traits.append(Trait(name=clipped(", ".join(distinct)), rank=len(words) - len(distinct), kind=kind))
    order = list(CARDS)
    traits.sort(key=lambda trait: order.index(trait.kind) if trait.kind in order else len(order))
    character = character.but(traits=tuple(traits))
    for measure in SUGGESTIONS:
        sway = character.sway(measure)
        if not sway.chosen or (sway.effect and all(trait.name != sway.trait for trait in traits)):
            character = swayed(character, measure, suggestion(traits, measure))
    return character


def _without(things: tuple[N, ...], name: str) -> tuple[N, ...]:
    names = [thing.name for thing in things]
    return without(things, names.index(name)) if name in names else things


def _without_pick(world: World, character: PerilCharacter, key: str) -> PerilCharacter:
    """With what that step gave taken back."""
    if key not in character.picks:
        return character
    old, role = character.picks[key], step(key).role
    character = character.but(picks={other: pick for other, pick in character.picks.items() if other != key})
    if role in CARDS:
        return _with_card(character, _KINDS[key])
    if role == "backgrounds":
        skill = rows.read_background(old.text)[1]
        return character.but(background="", memories=_without(character.memories, skill.name))
    if role == "abilities":
        return character.but(abilities=_without(character.abilities, rows.read_ability(old.text).name))
    if role in ("spells", CLASS_SKILL):
        return character.but(memories=_without(character.memories, old.gave or rows.read_spell(old.text).name))
    if key == "weapon" and (shot := outfit.ammunition(world, old.gave)) and shot.name not in class_things(character):
        character = outfit.without_line(world, character, shot.name, shot.name)
    return outfit.without_line(world, character, old.text, old.gave).rested()


def _with_row(world: World, character: PerilCharacter, key: str, row: Row, face: int, rng: Random) -> PerilCharacter:
    character, role = _without_pick(world, character, key), step(key).role
    pick = Pick(face=face, text=unlinked(row.text))
    if role in CARDS:
        return _with_card(character.but(picks=character.picks | {key: pick}), _KINDS[key])
    if role in ("backgrounds", CLASS_SKILL):
        # There is one starting Skill, so each of these gives way to the other.
        character = _without_pick(world, _without_class_skill(world, character), "background")
        background, skill = rows.read_background(pick.text)
        if role == CLASS_SKILL:
            background, skill = character.background, Memory(name=pick.text, kind="skill")
        character = character.but(background=background, memories=(*character.memories, skill))
        pick = pick.but(gave=skill.name)
    elif role == "abilities":
        character = character.but(abilities=(*character.abilities, rows.read_ability(pick.text)))
    elif role == "spells":
        spell = spellbook.list_for(world, class_of(world, character)).spell(row)
        character, pick = edits.with_new_memory(character, spell), pick.but(gave=spell.name)
    else:
        text = rows.coins_rolled(row.text, rng)
        item = outfit.from_row(world, text)
        character = outfit.with_line(world, character, text, item).rested()
        pick = pick.but(text=unlinked(text), gave=item.name if item else "")
        if key == "weapon":
            character = outfit.with_ammunition(world, character, pick.gave)
    return character.but(picks=character.picks | {key: pick})


def _without_class_skill(world: World, character: PerilCharacter) -> PerilCharacter:
    chosen = class_of(world, character)
    if CLASS_SKILL in character.picks or "background" in character.picks or not chosen:
        return _without_pick(world, character, CLASS_SKILL)
    # A draft from release 1 has no pick for it.
    return character.but(memories=_without(character.memories, chosen.skill))


def _with_class_skill(world: World, character: PerilCharacter) -> PerilCharacter:
    """A class with one Skill gives it with no roll, unless a background has given one."""
    chosen = class_of(world, character)
    if not chosen or len(chosen.skill_choices) != 1 or {"background", CLASS_SKILL} & character.picks.keys():
        return character
    return _with_row(world, character, CLASS_SKILL, Row(low=1, high=1, text=chosen.skill_choices[0]), 1, Random(0))


def picked(world: World, character: PerilCharacter, rng: Random, key: str, face: int | None) -> PerilCharacter:
    """With a typed or chosen row in place of what that step gave before."""
    if face is None:
        character = _without_pick(world, character, key)
        return _with_class_skill(world, character) if key == "background" else character
    table = step_table(world, key, character)
    row = next((row for row in table.rows if row.low <= face <= row.high), None)
    if row is None:
        raise BadInput(f"“{table.name}” ({table.dice}) has no row {face}.")
    return _with_row(world, character, key, plain(row), face, rng)


def rolled_for(world: World, character: PerilCharacter, rng: Random, key: str, *wishes: Wish) -> PerilCharacter:
    """With one step rolled, on a row that grants as many of the wishes as the table can, the first of them first."""
    role, table = step(key).role, step_table(world, key, character)
    if role == "spells":
        others, spells = _without_pick(world, character, key), spellbook.list_for(world, class_of(world, character))
        wishes = (lambda row: not spellbook.knows(others, spells.spell(row).name), *wishes)
    elif role in _NO_TWINS:
        twins = {pick.text for other, pick in character.picks.items() if other != key and step(other).role == role}
        twins.update(class_things(character))
        wishes = (lambda row: unlinked(row.text) not in twins, *wishes)
    row = wished_row(table, rng, wishes)
    if role == "spells" and not wishes[0](row):
        return character
    return _with_row(world, character, key, row, row.low, rng)


def rolled(world: World, character: PerilCharacter, rng: Random, *keys: str) -> PerilCharacter:
    for key in keys:
        character = rolled_for(world, character, rng, key)
    return character


def with_class(
    world: World, character: PerilCharacter, chosen: CharacterClass | None, rng: Random | None = None
) -> PerilCharacter:
    """A draft in another class, or in none. The old class's Skill, things and spells go, and the new one's things come.

    The class gives the Skill unless a background has. The generator rolls any dice in its things: "2d6 coins".
    """
    old = class_of(world, character)
    same_spells = (old.spells if old else ()) == (chosen.spells if chosen else ())
    character = reclassed(_without_class_skill(world, character), old, chosen)
    kept = set(steps_for(character, world))
    for key in list(character.picks):
        if key not in kept or (step(key).role == "spells" and not same_spells):
            character = _without_pick(world, character, key)
    rng = rng or Random(character.id)
    for at, written in enumerate(chosen.things if chosen else (), 1):
        text, item = outfit.from_class(world, written, rng)
        pick = Pick(face=at, text=clipped(text, LINE_LIMIT), gave=item.name if item else "")
        character = outfit.with_line(world, character, text, item).rested()
        character = character.but(picks=character.picks | {f"{_CLASS_THING}{at}": pick})
    return _with_class_skill(world, character)


def with_class_rolls(world: World, character: PerilCharacter, rng: Random) -> PerilCharacter:
    """With the Skill and the spells rolled that the class leaves open."""
    keys = (key for key in open_steps(world, character) if step(key).role in (CLASS_SKILL, "spells"))
    return rolled(world, character, rng, *keys)


def open_steps(world: World, character: PerilCharacter) -> list[str]:
    """Those still to roll. Ruling: a class's weapon or armor stands in for that roll."""
    keys, things = steps_for(character, world), class_things(character)
    given = [item for item in character.items if item.name in things]
    settled = {
        CLASS_SKILL: bool(character.skills),
        "background": bool(character.skills) or CLASS_SKILL in keys,
        "weapon": any(item.weapon for item in given),
        "armor": any(item.armor or item.shield for item in given),
    }
    return [key for key in keys if key not in character.picks and not settled.get(key)]


def lightened(world: World, character: PerilCharacter, keys: Sequence[str]) -> PerilCharacter:
    """Without as many of these steps' things, from the last, as it takes to carry the rest. The weapon stays."""
    for key in reversed(keys):
        if key not in ("weapon", "purse") and character.overloaded:
            character = _without_pick(world, character, key)
    return character


def random_name(world: World, rng: Random) -> str:
    return clipped(" ".join(content.table(world, role).pick(rng).text for role in ("names", "bynames")))


def completed(world: World, character: PerilCharacter, rng: Random) -> PerilCharacter:
    """With everything that is still open rolled, and that equipment rolled again until it can be carried."""
    keys = open_steps(world, character)
    equipment = [key for key in keys if key in EQUIPMENT]
    character = rolled(world, character, rng, *keys)
    for _ in range(TRIES):
        # This counts coins the stricter way, so the things fit under either option.
        if not character.overloaded:
            break
        character = rolled(world, character, rng, *equipment)
    character = lightened(world, character, equipment)
    return character if character.name.strip() else character.but(name=random_name(world, rng))


def rolled_again(world: World, character: PerilCharacter, rng: Random) -> PerilCharacter:
    """Only the name and the class are kept."""
    for key in list(character.picks):
        character = _without_pick(world, character, key)
    if character.class_id:
        character = with_class(world, character, class_of(world, character), rng)
    return completed(world, character, rng)


def problems(character: PerilCharacter) -> dict[str, str]:
    """What stands between a draft and play, by the field that has the problem."""
    found = {} if character.name.strip() else {"name": "Give the character a name."}
    for kind, keys in CARDS.items():
        if any(key not in character.picks for key in keys):
            found[kind] = f"Roll or pick {'both words of ' * (len(keys) > 1)}the {kind.title()}."
    if not character.skills:
        found["background"] = (
            "Roll or pick a background, for its Skill." if not character.class_id else "Roll or pick a Skill."
        )
    if not character.class_id and len(character.abilities) < 2:
        found["abilities"] = "Roll two abilities, or choose a class."
    return found


def generate(world: World, rng: Random) -> PerilCharacter:
    """A classless character by the dice alone, with no thought for what suits."""
    return completed(world, PerilCharacter(id=new_id(rng)), rng)
