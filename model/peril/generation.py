"""Random characters who hang together: a calling first, and then Traits and things that suit it."""

from collections.abc import Sequence
from random import Random

from panfire.model.core.records import clipped, new_id
from panfire.model.core.tables import Row
from panfire.model.core.words import folded
from panfire.model.core.world import World
from panfire.model.peril import classes, content, creation, gear, outfit, rows, spellbook, suiting
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.creation import CARDS, CLASS_SKILL, EQUIPMENT, TRAIT_STEPS
from panfire.model.peril.picking import Wish, wished_row
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.suiting import Armory, Band, Hints

_CLASSLESS_SHARES = 2  # beside one for each class
_NPCS_WITH_A_CLASS = 1 / 3  # of those above level 1
_SUITED_TRAITS = 2


class _Maker:
    """One character in the making."""

    def __init__(self, world: World, rng: Random, others: Sequence[PerilCharacter], start: PerilCharacter) -> None:
        self._world, self._rng, self._others = world, rng, others
        self._armory = Armory(world)
        self._skills = {folded(skill.name) for other in others for skill in other.skills}
        self._hints = Hints()
        self.made = start.but(name=self._name())

    def roll(self, key: str, *wishes: Wish) -> None:
        self.made = creation.rolled_for(self._world, self.made, self._rng, key, *wishes)

    def _name(self) -> str:
        names = {folded(other.name) for other in self._others}
        # Either part may be of several words.
        halves = [(name[:at], name[at + 1 :]) for name in names for at, letter in enumerate(name) if letter == " "]
        starts, ends = {start for start, _ in halves}, {end for _, end in halves}
        given = self._word("names", lambda row: folded(row.text) not in starts)
        byname = self._word(
            "bynames", lambda row: folded(f"{given} {row.text}") not in names, lambda row: folded(row.text) not in ends
        )
        return clipped(f"{given} {byname}")

    def _word(self, role: str, *wishes: Wish) -> str:
        return wished_row(content.table(self._world, role), self._rng, wishes).text

    # The calling

    def _is_new_trade(self, row: Row) -> bool:
        return folded(rows.read_background(row.result)[1].name) not in self._skills

    def _trades_left(self) -> bool:
        return any(map(self._is_new_trade, content.table(self._world, "backgrounds").rows))

    def free_class(self, share: float | None = None) -> CharacterClass | None:
        """One that none of the others has, that often. They repeat only once the backgrounds have run out too."""
        usable = [one for one in content.classes(self._world) if one.name.strip() and one.templates]
        taken = {other.class_id for other in self._others}
        free = [one for one in usable if one.id not in taken]
        trades_left = self._trades_left()
        among = free or ([] if trades_left else usable)
        if share is None:
            share = 1 if free and not trades_left else len(usable) / (len(usable) + _CLASSLESS_SHARES)
        return self._rng.choice(among) if among and self._rng.random() < share else None

    def take_class(self, chosen: CharacterClass, had_a_trade: bool = False) -> None:
        self.made = creation.with_class(self._world, self.made, chosen, self._rng)
        self._hints = suiting.of_class(chosen)
        unused = [skill for skill in chosen.skill_choices if folded(skill) not in self._skills]
        # A GM who wrote the backgrounds means everyone to have one.
        is_the_gms = content.table(self._world, "backgrounds").rows != content.roles()["backgrounds"].table.rows
        if is_the_gms or not chosen.skill_choices or ((had_a_trade or not unused) and self._trades_left()):
            self.roll("background", self._is_new_trade)
        else:
            self.roll(CLASS_SKILL, lambda row: row.text in unused)
        for key in creation.open_steps(self._world, self.made):
            if creation.step(key).role == "spells":
                self.roll(key)

    def take_trade(self) -> None:
        self.roll("background", self._is_new_trade)
        table = content.table(self._world, "backgrounds")
        self._hints = suiting.of_background(table, self.made.picks["background"].face, self.made.background)

    def roll_traits(self) -> None:
        """Two of them bear the calling out, none belies it, and the rest is the dice's."""
        hints = self._hints
        suited = [kind for kind in CARDS if any(map(hints.names, content.table(self._world, kind).rows))]
        leaning = [self._rng.choice(CARDS[kind]) for kind in self._rng.sample(suited, min(len(suited), _SUITED_TRAITS))]
        for key in TRAIT_STEPS:
            self.roll(key, hints.names if key in leaning else hints.allows)

    # What they have

    def roll_unshared(self, key: str) -> None:
        theirs = {other.picks[key].text for other in self._others if key in other.picks}
        self.roll(key, lambda row: row.text not in theirs)

    def roll_suited(self, key: str, surprise: bool = False) -> None:
        self.roll(key, lambda row: self._hints.mentions(row) != surprise)

    def _can_bear(self, row: Row) -> bool:
        return self.made.sway("inventory").effect >= 0 or self._armory.is_light(row)

    def _has_a_hand_for(self, row: Row) -> bool:
        """No shield goes with a bow, or with a weapon of several slots."""
        arms = [item for item in self.made.items if item.weapon][:1]
        both_hands = any(item.slots > 1 or (item.weapon and item.weapon.ranged) for item in arms)
        return not (both_hands and self._armory.item(row).shield)

    def roll_arms(self, key: str, *first: Wish) -> None:
        # Where nothing is said to suit, nobody starts in plate.
        modest = self._armory.is_light if key == "armor" and not first else self._can_bear
        self.roll(key, *first, self._has_a_hand_for, self._can_bear, self._hints.mentions, modest)

    def arm_as(self, band: Band, armored: bool) -> None:
        """A melee weapon and armor from that part of their tables, and a missile weapon too if one suits."""
        armory, weapons = self._armory, content.table(self._world, "weapons").rows
        self.roll_arms("weapon", armory.is_melee, armory.within(filter(armory.is_melee, weapons), band))
        if armored:
            self.roll_arms("armor", armory.within(content.table(self._world, "armor").rows, band))
        missiles = (armory.item(row) for row in weapons if self._hints.mentions(row) and not armory.is_melee(row))
        missile = next((item for item in missiles if item.weapon), None)
        if missile and not self.made.shield and all(item.name != missile.name for item in self.made.items):
            self.made = outfit.with_ammunition(self._world, gear.with_item(self.made, missile), missile.name)


def player(world: World, rng: Random, others: Sequence[PerilCharacter] = ()) -> PerilCharacter:
    """Beside the oddment, one thing about them is a surprise: a trade before the class, an ability or some gear."""
    maker = _Maker(world, rng, others, PerilCharacter(id=new_id(rng)))
    chosen = maker.free_class()
    surprise = rng.choice(["background", "gear2", "gear2"] if chosen else ["ability2", "gear2"])
    if chosen:
        maker.take_class(chosen, had_a_trade=surprise == "background")
    else:
        maker.take_trade()
    maker.roll_traits()
    for key in creation.open_steps(world, maker.made):
        if key in ("weapon", "armor"):
            maker.roll_arms(key)
        elif key == "oddment":
            maker.roll_unshared(key)
        elif key == "purse":
            maker.roll(key)
        else:
            maker.roll_suited(key, surprise=key == surprise)
    # What suits is the first to be left behind, so that the surprises stay.
    return creation.lightened(world, maker.made, sorted(EQUIPMENT, key=lambda key: key == "gear1"))


def npc(world: World, rng: Random, level: int, band: Band, others: Sequence[PerilCharacter] = ()) -> PerilCharacter:
    """Armed from that band of the tables, and not from a class's starting things."""
    maker = _Maker(world, rng, others, PerilCharacter(id=new_id(rng), role="npc"))
    chosen = maker.free_class(_NPCS_WITH_A_CLASS) if level > 1 else None
    if chosen:
        maker.take_class(chosen.but(things=()))
    else:
        maker.take_trade()
    maker.roll_traits()
    maker.arm_as(band, armored=level > 1)
    maker.roll("purse")
    if level > 1 and not chosen:
        maker.roll_suited("ability1")
    made = classes.with_level(world, maker.made, level)
    defense = made.base_defense + sum(rng.randint(1, made.defense_die) for _ in range(level - 1))
    made = made.but(might=level - 1, base_defense=defense).rested()
    return _with_later_spells(world, rng, made, chosen) if chosen else made


def _with_later_spells(world: World, rng: Random, made: PerilCharacter, chosen: CharacterClass) -> PerilCharacter:
    """Each has its suggested undoing, so that the GM is not asked for one in the middle of a fight."""
    spells = spellbook.list_for(world, chosen)
    due = sum(classes.spells_brought(chosen, at) for at in range(1, len(chosen.templates[: made.level])))
    for _ in range(min(due, made.memory_slots - made.memory_used)):
        if unknown := spells.unknown_to(made):
            made = made.but(memories=(*made.memories, spells.spell(rng.choice(unknown))))
    return made.but(memories=tuple(memory.but(undoing=memory.suggested_undoing) for memory in made.memories))
