"""What fills Inventory and Memory slots."""

import re
from math import ceil
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from panfire.model.core.goods.thing import Thing
from panfire.model.core.marks import Live, Public, Refers
from panfire.model.core.records import Count, Line, Name, Number, Record
from panfire.model.core.spells import Spell
from panfire.model.core.words import counted, folded, signed

Harm = Literal["cutting", "piercing", "crushing", "rending", "burning", "uncanny"]
HARMS: tuple[Harm, ...] = get_args(Harm)

WEAPON_DICE_LIMIT = 20
WEAPON_SIDES_LIMIT = 100
SIZE_LIMIT = 20
_BUNDLED_DIE = 4  # darts and knives are carried by the bundle
SKILL_RANK = 2
MASTERED_SKILL_RANK = 3
ARMORS = {"light": 1, "medium": 2, "heavy": 3, "great": 4}
SHIELDS = {"light": 2, "medium": 4, "heavy": 6}
# The ten-minute turns that a thing burns for, going by the noun of its name, until the GM says otherwise.
_BURNS = {"torch": 6, "candle": 6, "lantern": 24, "lamp": 24}
_LIGHT = re.compile(rf"\b({'|'.join(_BURNS)})(?:e?s)?(?:$|,| ?\(| (?:of|that|with|on|in|x ?[0-9]+)\b)")

Size = Annotated[int, Field(ge=0, le=SIZE_LIMIT)]
MemoryKind = Literal["skill", "spell", "memory"]


def dice_text(dice: int, sides: int) -> str:
    return f"{dice if dice > 1 else ''}d{sides}"


class Weapon(Record):
    dice: Annotated[int, Field(ge=1, le=WEAPON_DICE_LIMIT)] = 1
    sides: Annotated[int, Field(ge=1, le=WEAPON_SIDES_LIMIT)] = 6
    bonus: Number = 0
    harm: Harm = "cutting"
    ranged: bool = False
    natural: bool = False  # teeth and fists cannot be sundered or thrown
    wound_range: Annotated[int, Field(ge=1, le=WEAPON_SIDES_LIMIT)] = 1  # how many top faces Wound

    @property
    def damage(self) -> str:
        return dice_text(self.dice, self.sides) + (signed(self.bonus) if self.bonus else "")

    @property
    def text(self) -> str:
        """ "d6 piercing, ranged"."""
        wounds = f", Wound range {self.wound_range}" if self.wound_range > 1 else ""
        return f"{self.damage} {self.harm}{', ranged' if self.ranged else ''}{wounds}"


class Item(Thing):
    passing_fields: ClassVar[frozenset[str]] = Thing.passing_fields | {"equipped", "lit", "burnt"}

    name: Public[Name]
    slots: Size = 1
    weapon: Weapon | None = None
    armor: Count = 0
    shield: Count = 0
    equipped: bool = False
    note: Public[Live[Line]] = ""
    thrown: bool = False  # and not picked up yet
    burns: Count | None = None  # ten-minute turns, for one of it; None goes by its name
    lit: bool = False  # one of the stack is
    burnt: Count = 0  # the turns that that one has had

    @property
    def size(self) -> int:
        """Ruling: a stack of small things takes its slots once. Arms take theirs each, and bulky wares by the lot."""
        large_weapon = self.weapon is not None and self.weapon.dice * self.weapon.sides > _BUNDLED_DIE
        if large_weapon or self.armor or self.shield:
            return self.slots * self.count
        if self.price is not None and (self.slots > 1 or self.price_for > 1):
            return self.slots * ceil(self.count / self.price_for)
        return self.slots * min(self.count, 1)

    @property
    def is_arms(self) -> bool:
        return self.can_be_equipped

    @property
    def in_use(self) -> bool:
        return self.equipped

    @property
    def _light(self) -> str:
        found = _LIGHT.search(folded(self.name).strip())
        return found[1] if found else ""

    @property
    def burn_turns(self) -> int:
        return _BURNS.get(self._light, 0) if self.burns is None else self.burns

    @property
    def can_burn(self) -> bool:
        return self.lit or bool(self.burn_turns and self.count)

    @property
    def turns_left(self) -> int:
        return max(self.burn_turns - self.burnt, 0)

    @property
    def is_lamp(self) -> bool:
        """Whether it outlasts its flame."""
        return self._light in ("lantern", "lamp")

    @property
    def one(self) -> str:
        """What one of a stack is called after its owner's name, as near as can be told."""
        has_article = self.title.lower().startswith(("a ", "an ", "the "))
        return self._light.capitalize() if self._light and (self.is_counted or has_article) else self.title

    @property
    def state(self) -> str:
        if self.lit:
            return "1 lit" if self.is_counted else "lit"
        return "thrown" if self.thrown else ""

    @property
    def handling(self) -> str:
        """What can be done with it next, as a weapon, armor or shield."""
        return "Pick up" if self.thrown else "Put away" if self.equipped else "Take up"

    @property
    def lighting(self) -> str:
        return "Put out" if self.lit else "Light"

    @property
    def brief(self) -> str:
        if self.weapon:
            return self.weapon.damage
        if self.armor or self.shield:
            return f"Armor {self.armor}" if self.armor else signed(self.shield)
        return counted(self.slots, "slot") if self.slots > 1 else ""

    @property
    def numbers(self) -> str:
        return self.detail

    def with_count(self, count: int) -> Self:
        changed = super().with_count(count)
        return changed if count else changed.but(lit=False, burnt=0)

    def parted(self, count: int) -> tuple[Self, Self]:
        """The one that is lit, or in hand, stays with the rest."""
        part, rest = super().parted(count)
        return part.but(equipped=False, lit=False, burnt=0), rest

    def stowed(self) -> Self:
        return self.but(equipped=False, thrown=False, lit=False)

    def is_like(self, other: Thing) -> bool:
        """A stack knows of only one flame, so two that have both been lit stay apart."""
        both_begun = isinstance(other, Item) and all(item.lit or item.burnt for item in (self, other))
        return not both_begun and super().is_like(other)

    def joined(self, other: Self) -> Self:
        flame = other if other.lit or other.burnt else self
        return super().joined(other).but(lit=flame.lit, burnt=flame.burnt, equipped=self.equipped or other.equipped)

    @property
    def can_be_equipped(self) -> bool:
        return bool(self.weapon or self.armor or self.shield)

    @property
    def label(self) -> str:
        """How a roll names it: "Arming sword, d8, cutting"."""
        if self.weapon:
            return f"{self.name}, {self.weapon.damage}, {self.weapon.harm}"
        return f"{self.name}, shield {self.shield}" if self.shield else self.name

    @property
    def detail(self) -> str:
        parts = [
            self.state,
            self.weapon.text if self.weapon else "",
            f"Armor {self.armor}" if self.armor else "",
            f"Defense +{self.shield}" if self.shield else "",
        ]
        return ", ".join(filter(None, parts)) or (counted(self.slots, "slot") if self.slots > 1 else "")


UNARMED = Item(name="Unarmed", slots=0, weapon=Weapon(sides=4, harm="crushing", natural=True))
THROWN = Item(name="Something thrown", slots=0, weapon=Weapon(sides=4, harm="crushing", ranged=True))
ANY_WEAPON = "Weapon"  # the name of an improvised NPC's damage dice, which serve at any range


class Memory(Record):
    """A Skill, a spell or something learned by heart."""

    name: Public[Name]
    kind: MemoryKind = "memory"
    slots: Size = 1
    rank: Annotated[int, Field(ge=1, le=MASTERED_SKILL_RANK)] = 1
    master: bool = False  # a master has trained this Skill
    note: Public[Line] = ""
    undoing: Public[Line] = ""  # fixed by the spell's first casting
    suggested_undoing: Public[Line] = ""
    range: Public[Name] = ""
    target: Public[Name] = ""
    duration: Public[Name] = ""
    spell_id: Annotated[Name, Refers(Spell.kind, "stay")] = ""  # the entry that it was learned from

    @property
    def terms(self) -> str:
        """ "Range: touch · Target: a corpse", with whichever of them it has."""
        given = Spell(id="terms", range=self.range, target=self.target, duration=self.duration).terms
        return " · ".join(f"{title}: {value}" for title, value in given)

    @property
    def full_text(self) -> str:
        """Its terms and its note, where there is one line for both."""
        return f"{self.terms.rstrip('.')}. {self.note}".strip() if self.terms else self.note

    @property
    def top_rank(self) -> int:
        return MASTERED_SKILL_RANK if self.master else SKILL_RANK

    @property
    def detail(self) -> str:
        return f"Skill, rank {self.rank}" if self.kind == "skill" else self.kind


class Ability(Record):
    name: Public[Name]
    text: Public[Line] = ""
    improved: Count = 0

    @property
    def label(self) -> str:
        return f"{self.name} {signed(self.improved)}" if self.improved else self.name
