"""NPCs from the monsters of other old-school games."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from panfire.model.core.monster import Monster, MonsterAttack
from panfire.model.core.names import unlinked
from panfire.model.core.records import LINE_LIMIT, NUMBER_LIMIT, TEXT_LIMIT, clipped
from panfire.model.peril import gear, rows
from panfire.model.peril.character import LEVEL_LIMIT, LIST_LIMIT, PerilCharacter
from panfire.model.peril.things import WEAPON_DICE_LIMIT, WEAPON_SIDES_LIMIT, Ability, Item, Weapon

HIT_DIE = 10


def armor_from_ac(ascending: int) -> int:
    return min(max((ascending - 10) // 2, 0), 4)


def _defense(monster: Monster, rng: Random | None) -> int:
    if monster.hit_dice is None:
        return monster.hit_points or HIT_DIE
    if rng:
        whole, part = divmod(monster.hit_dice, 1)
        pips = sum(rng.randint(1, HIT_DIE) for _ in range(whole)) + (part and part * rng.randint(1, HIT_DIE))
    else:
        pips = monster.hit_dice * Fraction(HIT_DIE + 1, 2)
    return floor(pips) + monster.hit_dice_modifier


def _weapon(attack: MonsterAttack, wound_range: int) -> Item:
    harm = rows.harm_of(attack.name)
    natural = rows.is_natural(attack.name)
    weapon = Weapon(
        dice=min(max(attack.times * attack.dice, 1), WEAPON_DICE_LIMIT),
        sides=min(max(attack.sides, 1), WEAPON_SIDES_LIMIT),
        bonus=attack.times * attack.bonus,
        harm=harm,
        ranged=rows.is_missile(attack.name),
        natural=natural,
        wound_range=min(max(wound_range, 1), WEAPON_SIDES_LIMIT),
    )
    return Item(name=clipped(attack.name), slots=0 if natural else 1, weapon=weapon)


def from_monster(monster: Monster, rng: Random | None = None) -> PerilCharacter:
    hit_dice = monster.hit_dice or Fraction(1)
    might = max(floor(hit_dice) - 1, 0) if monster.attack_bonus is None else monster.attack_bonus
    armor = armor_from_ac(monster.ascending_ac or 0) if monster.armor is None else monster.armor
    abilities = [
        Ability(name=clipped(one.name), text=clipped(unlinked(one.text), LINE_LIMIT))
        for one in monster.abilities[:LIST_LIMIT]
    ]
    is_whole = len(abilities) == len(monster.abilities) and all(len(one.text) < LINE_LIMIT for one in abilities)
    defense = min(max(_defense(monster, rng), 1), NUMBER_LIMIT)
    npc = PerilCharacter(
        name=clipped(monster.name),
        role="npc",
        base_defense=defense,
        defense=defense,
        might=might,
        own_armor=armor,
        level=min(ceil(hit_dice), LEVEL_LIMIT),
        morale=monster.morale,
        abilities=tuple(abilities),
        notes=clipped(monster.notes if monster.notes and is_whole else monster.original, TEXT_LIMIT),
    )
    for attack in monster.attacks[:LIST_LIMIT]:
        npc = gear.with_item(npc, _weapon(attack, monster.critical_range))
    return npc
