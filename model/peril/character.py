"""A Peril character: the choices that are stored, and the numbers that follow from them."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from panfire.model.core.character import Character
from panfire.model.core.goods.money import COIN_LIMIT as COIN_LIMIT
from panfire.model.core.goods.money import Purse
from panfire.model.core.marks import Public, Refers
from panfire.model.core.records import NUMBER_LIMIT, Count, Line, Name, Number, Record
from panfire.model.core.working import Term, total
from panfire.model.peril import rules
from panfire.model.peril.things import ANY_WEAPON, THROWN, UNARMED, Ability, Item, Memory

TRAIT_RANK = 3
COINS_A_SLOT = rules.COINS_A_SLOT
XP_LIMIT = 999_999_999
LEVEL_LIMIT = 99
POOL_LIMIT = 40
LIST_LIMIT = 500

TraitKind = Literal["profile", "form", "gift", "fault", "wound", "other"]
Effect = Literal[-1, 0, 1]  # hinders, does not matter, helps
ClassId = Annotated[Name, Refers("peril_class", "stay")]  # members keep what a deleted class gave them
Measure = Literal["defense", "inventory", "memory"]

DEFENSE_DICE = {-1: 8, 0: 10, 1: 12}
CAPACITIES = {-1: 8, 0: 12, 1: 16}


class Trait(Record):
    name: Public[Name]
    rank: Annotated[int, Field(ge=0, le=TRAIT_RANK)] = 0
    kind: TraitKind = "other"
    note: Public[Line] = ""
    permanent: bool = False  # of a Wound

    @property
    def label(self) -> str:
        return f"{self.name} {self.rank}" if self.rank else self.name


class Sway(Record):
    """Which Trait sizes the Defense Die, Inventory or Memory."""

    trait: Public[Name] = ""
    effect: Effect = 0
    chosen: bool = False  # by the user, so no suggestion replaces it

    @property
    def text(self) -> str:
        return f"{self.trait} {'helps' if self.effect > 0 else 'hinders'}" if self.effect else "no Trait counts"


class Pick(Record):
    """A row that the builder took from a table."""

    face: int
    text: Public[Line]
    gave: Public[Name] = ""  # the name of the thing or spell, by which it is taken back


class Training(Record):
    """Levels that went to another class than the character's first."""

    class_id: ClassId
    class_name: Public[Name]
    levels: Annotated[int, Field(ge=1, le=LEVEL_LIMIT)] = 1
    dooms: Count = 0  # each class counts its own


class PerilCharacter(Character, Purse):
    titles: ClassVar[dict[str, str]] = {
        "items": "Inventory",
        "memories": "Memory",
        "class_name": "Class",
        "max_defense": "Maximum Defense",
        "defense_die": "Defense Die",
        "dice_left": "Defense Dice left",
        "defense_sway": "Trait for Defense Die",
        "inventory_sway": "Trait for Inventory",
        "memory_sway": "Trait for Memory",
        "armor": "Armor",
        "equipped": "in use",
        "burns": "turns of light",
        "burnt": "turns burnt",
        "master": "trained by a master",
        "undoing": "undone by",
        "improved": "improved by",
    }
    bookkeeping: ClassVar[frozenset[str]] = frozenset({"picks", "shield_owed"})
    behind_derived: ClassVar[frozenset[str]] = frozenset(
        {"base_defense", "own_armor", "extra_inventory", "extra_memory"}
    )

    level: Annotated[int, Field(ge=1, le=LEVEL_LIMIT)] = 1
    xp: Annotated[int, Field(ge=0, le=XP_LIMIT)] = 0
    background: Public[Name] = ""
    class_id: ClassId = ""
    class_name: Public[Name] = ""
    traits: Annotated[tuple[Trait, ...], Field(max_length=LIST_LIMIT)] = ()
    sways: dict[Measure, Sway] = Field(default_factory=dict)
    base_defense: Count = 10  # the maximum without a shield
    defense: Count = 10
    spent_dice: Count = 0
    might: Number = 0
    own_armor: Number = 0  # a hide, or the GM's adjustment
    extra_inventory: Annotated[int, Field(ge=-16, le=84)] = 0
    extra_memory: Annotated[int, Field(ge=-16, le=84)] = 0
    magic_dice: Annotated[int, Field(ge=0, le=POOL_LIMIT)] = 0  # the pool: twice what the class gives
    items: Annotated[tuple[Item, ...], Field(max_length=LIST_LIMIT)] = ()
    memories: Annotated[tuple[Memory, ...], Field(max_length=LIST_LIMIT)] = ()
    abilities: Annotated[tuple[Ability, ...], Field(max_length=LIST_LIMIT)] = ()
    picks: Public[dict[Name, Pick]] = Field(default_factory=dict)
    shield_owed: Count | None = None  # the Defense that went with a shield; None until one goes, and after a rest
    dooms: Count = 0  # how many their own castings have brought
    other_classes: Annotated[tuple[Training, ...], Field(max_length=LEVEL_LIMIT)] = ()

    @model_validator(mode="after")
    def _defense_in_range(self) -> Self:
        if self.defense > self.max_defense:
            raise ValueError(f"Defense {self.defense} is above its maximum of {self.max_defense}")
        return self

    def as_compared(self) -> dict[str, Any]:
        fields = super().as_compared()
        traits = fields["traits"]
        fields["traits"] = [trait for trait in traits if trait["kind"] != "wound"]
        fields["wounds"] = [trait for trait in traits if trait["kind"] == "wound"]
        for item, told in zip(self.items, fields["items"], strict=True):
            told["weapon"] = item.weapon and item.weapon.text + ", natural" * item.weapon.natural
        for memory in fields["memories"]:
            if memory["kind"] != "skill":
                del memory["rank"]
        fields["other_classes"] = [
            {"name": other.class_name, "level": other.levels, "dooms": other.dooms} for other in self.other_classes
        ]
        del fields["sways"], fields["spent_dice"]
        sways = {measure: self.sway(measure) for measure in get_args(Measure)}
        fields |= {f"{measure}_sway": sway.text if sway.effect else "" for measure, sway in sways.items()}
        return fields | {"dice_left": self.dice_left}

    @property
    def description(self) -> str:
        return f"{self.background}\n{self.class_names}\n{super().description}"

    @property
    def trainings(self) -> list[Training]:
        """Every class of theirs. The first has all the levels that the others have not."""
        levels = max(self.level - sum(other.levels for other in self.other_classes), 1)
        if not self.class_id:
            return list(self.other_classes)
        first = Training(class_id=self.class_id, class_name=self.class_name, levels=levels, dooms=self.dooms)
        return [first, *self.other_classes]

    @property
    def class_names(self) -> str:
        """ "Road warden / Hedge wizard"."""
        return " / ".join(filter(None, (self.class_name, *(other.class_name for other in self.other_classes))))

    def sway(self, measure: Measure) -> Sway:
        return self.sways.get(measure) or Sway()

    @property
    def shield(self) -> int:
        return max((item.shield for item in self.items if item.equipped), default=0)

    @property
    def max_defense(self) -> int:
        return min(self.base_defense + self.shield, NUMBER_LIMIT)

    @property
    def armor_terms(self) -> list[Term]:
        worn = max((item for item in self.items if item.equipped), key=lambda item: item.armor, default=UNARMED)
        return [term for term in (Term(worn.name, worn.armor), Term("own", self.own_armor)) if term.value]

    @property
    def armor(self) -> int:
        return max(total(self.armor_terms), 0)

    @property
    def defense_die(self) -> int:
        return DEFENSE_DICE[self.sway("defense").effect]

    @property
    def dice_left(self) -> int:
        """Defense Dice that can still be spent. There is one for each level."""
        return max(self.level - self.spent_dice, 0)

    @property
    def inventory_slots(self) -> int:
        return max(CAPACITIES[self.sway("inventory").effect] + self.extra_inventory, 0)

    @property
    def memory_slots(self) -> int:
        return max(CAPACITIES[self.sway("memory").effect] + self.extra_memory, 0)

    @property
    def coin_slots(self) -> int:
        """By each started hundred, as are `inventory_used` and `overloaded`. `slots.used` follows the campaign."""
        return rules.coin_slots(self.coins, full_hundreds=False)

    @property
    def inventory_used(self) -> int:
        return sum(item.size for item in self.items) + self.coin_slots

    @property
    def memory_used(self) -> int:
        return sum(memory.slots for memory in self.memories)

    @property
    def overloaded(self) -> bool:
        return self.inventory_used > self.inventory_slots

    @property
    def wounds(self) -> list[Trait]:
        return [trait for trait in self.traits if trait.kind == "wound"]

    @property
    def skills(self) -> list[Memory]:
        return [memory for memory in self.memories if memory.kind == "skill"]

    @property
    def spells(self) -> list[Memory]:
        return [memory for memory in self.memories if memory.kind == "spell"]

    @property
    def calling(self) -> str:
        """ "Level 2 hedge wizard"."""
        return f"Level {self.level} {(self.class_names or self.background).lower()}".strip()

    def weapons(self, ranged: bool = False) -> list[Item]:
        """The likeliest first, and those in hand before others. A bow is no club, and claws cannot be thrown."""
        held = sorted((item for item in self.items if not item.thrown), key=lambda item: not item.equipped)
        melee = [item for item in held if item.weapon and not item.weapon.ranged]
        if not ranged:
            return [*melee, UNARMED]
        missiles = [item for item in held if item.weapon and (item.weapon.ranged or item.name == ANY_WEAPON)]
        loose = [item for item in melee if item.weapon and not item.weapon.natural and item not in missiles]
        return [*missiles, THROWN, *loose]

    def weapon(self, label: str, ranged: bool = False) -> Item:
        """The weapon with that label or, if it is gone, the likeliest."""
        weapons = self.weapons(ranged)
        return next((item for item in weapons if item.label == label), weapons[0])

    def with_defense(self, defense: int) -> Self:
        return self.but(defense=min(max(defense, 0), self.max_defense))

    def with_items(self, items: tuple[Item, ...]) -> Self:
        """Losing a shield lowers current Defense only to the new maximum. Taking one up is `rules.shield_gain`."""
        changed = self.but(items=items)
        if changed.shield == self.shield:
            return changed
        # One shield for another is a putting away and a taking up. The same one with a new number is neither.
        kept = min(self.shield, changed.shield) if self._shield_names() == changed._shield_names() else 0
        defense, owed = min(self.defense, self.base_defense + kept), self.shield_owed
        if kept < self.shield:
            owed = min((owed or 0) + self.defense - defense, NUMBER_LIMIT)
        gain = rules.shield_gain(defense, changed.shield - kept, owed)
        return changed.but(shield_owed=None if owed is None else owed - gain).with_defense(defense + gain)

    def _shield_names(self) -> set[str]:
        return {item.name for item in self.items if item.shield and item.equipped}

    def rested(self) -> Self:
        return self.but(defense=self.max_defense, shield_owed=None)
