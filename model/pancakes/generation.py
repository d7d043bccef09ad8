"""Random characters, from the campaign's tables."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from panfire.model.core.errors import BadInput
from panfire.model.core.goods.kit import Shelf
from panfire.model.core.goods.money import COIN_LIMIT
from panfire.model.core.records import NAME_LIMIT, new_id
from panfire.model.core.tables import TableRole, table_for
from panfire.model.core.words import folded
from panfire.model.core.world import World
from panfire.model.pancakes import creation
from panfire.model.pancakes.gear import Item, read_item, vocabulary
from panfire.model.pancakes.leaning import spend
from panfire.model.pancakes.menus import GEAR_ROLES, Menus, Option, key_of, menus, read_gear_row, shipped_roles
from panfire.model.pancakes.rules import TRAIT_CAP
from panfire.model.pancakes.sheet import TRAITS, Sheet, Skill, same
from panfire.model.pancakes.tactics import best_attack

if TYPE_CHECKING:
    from panfire.model.pancakes.casting import Casting


class Caliber(NamedTuple):
    points: int
    skills: int
    level: int  # of the best Skill
    armored: float  # the chance


CALIBERS = {
    "Pushover": Caliber(16, 1, 1, 0),
    "Goon": Caliber(23, 2, 2, 0.3),
    "Professional": Caliber(30, 3, 3, 0.6),
    "Elite": Caliber(39, 4, 5, 0.9),
    "Nemesis": Caliber(50, 6, 7, 1),
}
_ANY_WEAPON = (0, 1)
_WEAPON_BANDS = ((0, 0.25), (0.2, 0.5), (0.4, 0.75), (0.6, 0.9), (0.8, 1))  # for each of them
_CATALOGUE_ROWS = 100
_SUGGESTED_ROWS = 500
_HIGH_TRAIT = 4
_FREE_PICKS = 2  # characters, before a party is given the concepts that it needs
_POCKET_MONEY = (2, 6)  # times the price of a middling piece of stuff


def roles() -> dict[str, TableRole]:
    return shipped_roles()


def _casting(tables: Menus, rng: Random, others: Sequence[Sheet] = ()) -> "Casting":
    from panfire.model.pancakes.casting import Casting

    return Casting(tables, rng, others)


def random_name(world: World, rng: Random) -> str:
    return _casting(menus(world), rng).name()


def _traits_of(tables: Menus, skills: Sequence[Skill]) -> list[str]:
    """The Trait that each Skill's hints name, the highest Skill's first. An attack's is the weapon's business."""
    rows = (tables["skills"].by_key.get(key_of(skill.name)) for skill in sorted(skills, key=lambda one: -one.level))
    return [row.traits[0] for row in rows if row and row.traits]


def _fit(tables: Menus, draft: Sheet, concept: Option) -> int:
    """How many of the choices that were made by hand it bears out."""
    rows = filter(None, (tables.skill(skill.name) for skill in draft.skills))
    suited = sum(any(map(row.suits, concept.words)) for row in rows)
    return suited + sum(draft.traits[trait] >= _HIGH_TRAIT for trait in concept.traits)


def _chosen_attack(draft: Sheet) -> str:
    """Aim or Fighting, if a weapon or a Trait says which."""
    if len(draft.weapons) > 1 and not draft.quick:
        return "aim" if draft.weapons[0].ranged else "fighting"
    if draft.traits.aim == draft.traits.fighting:
        return ""
    return "aim" if draft.traits.aim > draft.traits.fighting else "fighting"


def _within_limits(skills: Sequence[Skill], first_suited: int) -> tuple[list[Skill], int]:
    """With one Strength and no more levels than are allowed, and the points for Skillz that are left."""
    strong = [at for at, skill in enumerate(skills) if skill.standing != "skill"]
    plain = [at for at, skill in enumerate(skills) if skill.level == 1]
    strength = next(iter(strong or [at for at in plain if at >= first_suited] or plain), None)
    legal, spare = [], creation.SKILL_POINTS
    for at, skill in enumerate(skills):
        changed = skill.but(standing="strength" if at == strength else "skill")
        free = creation.free_level(changed)
        raised = min(max(skill.level - creation.free_level(skill), 0), spare, creation.TOP_LEVEL - free)
        legal.append(changed.but(level=free + raised))
        spare -= raised
    return legal, spare


def roll_the_rest(world: World, rng: Random, draft: Sheet, others: Sequence[Sheet] = ()) -> Sheet:
    """Fill in what a draft lacks, keeping every choice that is legal."""
    tables = menus(world)
    casting = _casting(tables, rng, others)
    has_concept = bool(draft.concept.strip())
    concept = tables.concept(draft.concept) if has_concept else casting.concept(partial(_fit, tables, draft))
    attack = _chosen_attack(draft) or casting.attack(concept, _ANY_WEAPON)
    # With no Skill yet, the first that is rolled is for fighting, and the next says who they are.
    rolls_all = not any(skill.name.strip() for skill in draft.skills)
    skills, spare = _within_limits(casting.skills(concept, attack, draft.skills, creation.SKILL_COUNT), int(rolls_all))
    chosen = {trait: min(max(draft.traits[trait], 1), TRAIT_CAP) for trait in TRAITS}
    points, needed = creation.POINTS - creation.SKILL_POINTS + spare, _traits_of(tables, skills)
    leaning = concept.traits or list(dict.fromkeys(needed))[:2]
    gear, kinds = list(draft.gear), {item.kind for item in draft.gear}
    if "weapon" not in kinds:
        gear += casting.weapon(concept, attack, _ANY_WEAPON)
    if "armor" not in kinds:
        gear += casting.armor(concept)
    if "thing" not in kinds:
        gear += casting.stuff(concept, 2, keepsakes=1)
    sheet = draft.but(
        name=draft.name.strip() or casting.name(),
        concept=draft.concept if has_concept else concept.text,
        traits=spend(rng, chosen, points, leaning, attack, needed),
        skills=tuple(skills),
        gear=tuple(gear),
    )
    if "thing" not in kinds and not draft.money:
        sheet = sheet.but(coins=min(tables.middling_price * rng.randint(*_POCKET_MONEY), COIN_LIMIT))
    return _attacking_with(sheet, skills[:1]) if rolls_all else with_usual_attack(world, sheet)


def _attacking_with(sheet: Sheet, skills: Sequence[Skill]) -> Sheet:
    attack = sheet.habits.attack.but(skills=tuple(skill.name for skill in skills))
    return sheet.but(habits=sheet.habits.but(attack=attack))


def with_usual_attack(world: World, sheet: Sheet) -> Sheet:
    """A Skill from the campaign's Fighting Skillz is for attacks, though its name may not say so."""
    if any(map(sheet.skill, sheet.habits.attack.skills)) or best_attack(sheet).skills:
        return sheet
    fighting = [skill for skill in sheet.skills if key_of(skill.name) in menus(world)["fighting_skills"].by_key]
    return _attacking_with(sheet, [max(fighting, key=lambda skill: skill.level)]) if fighting else sheet


def player_character(world: World, rng: Random, others: Sequence[Sheet] = ()) -> Sheet:
    draft = Sheet(id=new_id(rng))
    if len(others) >= _FREE_PICKS and (lacking := menus(world).lacking(other.concept for other in others)):
        draft = draft.but(concept=rng.choice(lacking).text)
    return creation.ready(roll_the_rest(world, rng, draft, others))


def npc(world: World, rng: Random, strength: int, others: Sequence[Sheet] = ()) -> Sheet:
    title, caliber = list(CALIBERS.items())[strength]
    tables, band = menus(world), _WEAPON_BANDS[strength]
    casting = _casting(tables, rng, others)
    concept = casting.concept(lambda concept: bool(casting.attacks(concept, band)))
    attack = casting.attack(concept, band)
    skills = [
        skill.but(level=rng.randint(1, caliber.level) if at else caliber.level)
        for at, skill in enumerate(casting.skills(concept, attack, (), caliber.skills))
    ]
    gear = casting.weapon(concept, attack, band)
    if rng.random() < caliber.armored:
        gear += casting.armor(concept)
    gear += casting.stuff(concept, 1)
    traits = spend(rng, dict.fromkeys(TRAITS, 1), caliber.points, concept.traits, attack, _traits_of(tables, skills))
    sheet = Sheet(
        id=new_id(rng),
        name=casting.name(),
        role="npc",
        concept=concept.text,
        tags=(title.lower(),),
        traits=traits,
        skills=tuple(skills),
        gear=tuple(gear),
    )
    return _attacking_with(sheet, skills[:1])


# What the builder and the sheet offer


def suggested_concepts(world: World) -> list[str]:
    return sorted((row.text for row in menus(world)["concepts"].options[:_SUGGESTED_ROWS]), key=key_of)


def suggested_skills(world: World, sheet: Sheet) -> list[str]:
    """The tables' Skillz that the sheet lacks. Those that suit its concept come first."""
    tables = menus(world)
    words, both = tables.concept(sheet.concept).words, (tables["skills"], tables["fighting_skills"])
    rest = sorted((row for menu in both for row in menu.options[:_SUGGESTED_ROWS]), key=lambda row: row.key)
    rows = [row for menu in both for row in menu.suiting(*words)[:_SUGGESTED_ROWS]] + rest
    known = {key_of(skill.name) for skill in sheet.skills}
    return list({row.key: row.text for row in rows if row.key not in known}.values())


def _on_offer(world: World) -> dict[str, Option]:
    tables = menus(world)
    rows = (row for role in GEAR_ROLES for row in tables[role].options[:_CATALOGUE_ROWS])
    return {f"{row.text} ({row.item.numbers})" if row.entry and row.item.is_arms else row.text: row for row in rows}


def catalogue(world: World) -> dict[str, str]:
    """The rows of the gear tables to pick from, each with its table's role. A very long table gives its first ones."""
    return {line: row.role for line, row in _on_offer(world).items()}


def shelves(world: World) -> list[Shelf[Item]]:
    return [
        Shelf(roles()[role].title, table_for(world, roles()[role]), partial(read_gear_row, role=role))
        for role in GEAR_ROLES
    ]


def look_up(world: World, text: str) -> Item:
    """A line of stuff. A bare name that the gear tables know, such as Kevlar, brings its numbers."""
    if len(text) > NAME_LIMIT:
        raise BadInput(f"A line of stuff holds at most {NAME_LIMIT} characters.")
    typed = key_of(text)
    for line, row in _on_offer(world).items():
        if line == text or (row.key.startswith(typed) and same(row.item.name, text)):
            return row.item
    item = read_item(text)
    # The last word decides: a hunting rifle is shot, and a rifle butt is swung.
    shoots = item.kind == "weapon" and not vocabulary("ranged").isdisjoint(folded(item.name).split()[-1:])
    return item.but(ranged=True) if shoots else item
