"""A PANCAKES character."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, field_validator

from panfire.model.core.character import Character, RememberedId
from panfire.model.core.goods.money import Purse
from panfire.model.core.marks import Public
from panfire.model.core.records import NUMBER_LIMIT, Count, Line, Name, Number, Record
from panfire.model.core.words import same_name, signed
from panfire.model.pancakes.gear import UNARMED, HitDice, Item
from panfire.model.pancakes.rules import BASE_HIT_POINTS, HIT_POINTS_PER_HEALTH, Standing

# Each Trait, and what it is for.
TRAITS = {
    "aim": "shooting",
    "athletics": "strength, running",
    "charisma": "anything social",
    "fighting": "melee",
    "heck": "fine handwork",
    "health": "hit points",
    "luck": "bennies",
    "perception": "noticing",
    "reflexes": "initiative",
    "willpower": "resisting",
}
# A quick NPC rolls these as others roll Traits.
QUICK_RATINGS = ("attack", "defence", "initiative")


def same(one: str, other: str) -> bool:
    """Whether two names mean the same Skill."""
    return same_name(one, other)


class Traits(Record):
    aim: Number = 1
    athletics: Number = 1
    charisma: Number = 1
    fighting: Number = 1
    heck: Number = 1
    health: Number = 1
    luck: Number = 1
    perception: Number = 1
    reflexes: Number = 1
    willpower: Number = 1

    def __getitem__(self, trait: str) -> int:
        value: int = getattr(self, trait)
        return value


class Skill(Record):
    name: Public[Name]
    level: Count = 1
    standing: Standing = "skill"
    used: bool = False


class Untrained(Record):
    """A Skill that the character lacks, and has tried or been taught this session."""

    name: Public[Name]
    tried: bool = True
    # A fresh lesson makes the next attempt count as 0. A Flubbed one bars the Skill for the session.
    lesson: Literal["", "fresh", "spent", "flubbed"] = ""


class Quick(Record):
    """The few numbers of a quick NPC, which stand in for the derived ones."""

    hit_points: Count = 28
    initiative: Number = 3
    attack: Number = 5
    defence: Number = 4
    hit_dice: HitDice = 3


class Gain(Record):
    session: Count
    text: Public[Line]


class Approach(Record):
    """What a character brings to one roll. Skillz and gear go by name."""

    trait: Public[Name] = ""  # empty for the usual one
    skills: Public[tuple[Name, ...]] = ()
    weapon: Public[Name] = ""  # empty for the first


class Habits(Record):
    """The last choices, which the next roll starts from."""

    attack: Approach = Approach()
    defence: Approach = Approach()
    initiative: Approach = Approach()
    test: Approach = Approach()
    target: RememberedId = ""
    traits: Public[dict[Name, Name]] = Field(default_factory=dict)  # the one that each Skill was last tested with


class Sheet(Character, Purse):
    titles: ClassVar[dict[str, str]] = {
        **{rating: rating.title() for rating in (*TRAITS, *QUICK_RATINGS)},
        "skills": "Skillz",
        "gear": "Stuff",
        "quick": "Quick NPC",
        "max_hit_points": "Maximum hit points",
        "used_traits": "Traits used",
        "untrained": "Tried untrained",
        "healing_owed": "Healing dice owed",
        "history": "History of gains",
        "hit_dice": "HD",
        "wm": "WM",
        "hd": "HD",
        "am": "AM",
        "ranged": "uses Aim",
    }
    bookkeeping: ClassVar[frozenset[str]] = frozenset({"habits", "healing_carried", "rested"})
    behind_derived: ClassVar[frozenset[str]] = frozenset({"damage", "extra_hit_points"})

    concept: Public[Name] = ""
    traits: Traits = Traits()
    skills: tuple[Skill, ...] = ()
    gear: tuple[Item, ...] = ()
    quick: Quick | None = None
    veteran: bool = False  # copied from paper, so the limits of creation do not bind the draft
    extra_hit_points: Number = 0  # the GM's adjustment of the maximum
    damage: Count = 0  # hit points lost
    bennies: Count = 0
    injuries: Public[tuple[Line, ...]] = ()
    dead: bool = False
    used_traits: Public[tuple[Name, ...]] = ()
    untrained: tuple[Untrained, ...] = ()
    healing_owed: Count = 0  # dice earned by days that passed
    healing_carried: Count = 0  # those of them that were earned before this session
    rested: bool = False  # has rolled natural healing this session
    history: tuple[Gain, ...] = ()
    habits: Habits = Habits()

    @field_validator("skills")
    @classmethod
    def _one_mastery(cls, skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        if sum(skill.standing == "mastery" for skill in skills) > 1:
            raise ValueError("a character has at most one Mastery")
        return skills

    def as_merged(self) -> dict[str, Any]:
        """With the hit points that are left, or None when full, since raising Health changes the damage too."""
        fields = super().as_merged()
        del fields["damage"]
        fields["used_traits"] = dict.fromkeys(self.used_traits, True)  # they are ticks, as a Skill's is
        return fields | {"hit_points": self.hit_points if self.damage else None}

    @classmethod
    def from_merged(cls, fields: dict[str, Any]) -> Self:
        left = fields["hit_points"]
        stored = {key: value for key, value in fields.items() if key != "hit_points"}
        sheet = cls.model_validate(stored | {"used_traits": list(fields["used_traits"])})
        return sheet if left is None else sheet.but(damage=max(sheet.max_hit_points - left, 0))

    def as_compared(self) -> dict[str, Any]:
        fields = super().as_compared()
        for skill in fields["skills"]:
            skill["standing"] = skill["standing"].title()
        return fields | {
            "used_traits": [trait.title() for trait in self.used_traits],
            "history": [f"Session {gain.session}: {gain.text}" for gain in self.history],
        }

    @property
    def description(self) -> str:
        return f"{self.concept}\n{super().description}"

    @property
    def natural_maximum(self) -> int:
        return self.quick.hit_points if self.quick else BASE_HIT_POINTS + HIT_POINTS_PER_HEALTH * self.traits.health

    @property
    def max_hit_points(self) -> int:
        return min(max(self.natural_maximum + self.extra_hit_points, 1), NUMBER_LIMIT)

    @property
    def maximum_working(self) -> str:
        if self.quick:
            return ""
        adjusted = f", {signed(self.extra_hit_points)} by the GM" if self.extra_hit_points else ""
        return f"{BASE_HIT_POINTS} + {HIT_POINTS_PER_HEALTH} × Health {self.traits.health}{adjusted}"

    @property
    def hit_points(self) -> int:
        return max(self.max_hit_points - self.damage, 0)

    @property
    def session_bennies(self) -> int:
        return max(self.traits.luck, 0)

    @property
    def ratings(self) -> dict[str, int]:
        """Everything that can be rolled as a Trait."""
        quick = {key: getattr(self.quick, key) for key in QUICK_RATINGS} if self.quick else {}
        return quick | {trait: self.traits[trait] for trait in TRAITS}

    @property
    def weapons(self) -> list[Item]:
        """Never empty: bare hands come last."""
        natural = [UNARMED.but(name="Usual attack", hd=self.quick.hit_dice)] if self.quick else []
        return [*natural, *(item for item in self.gear if item.kind == "weapon"), UNARMED]

    @property
    def armor(self) -> list[Item]:
        return [item for item in self.gear if item.kind == "armor"]

    @property
    def mastery(self) -> Skill | None:
        return next((skill for skill in self.skills if skill.standing == "mastery"), None)

    @property
    def has_marks(self) -> bool:
        return bool(self.used_traits or self.untrained or any(skill.used for skill in self.skills))

    @property
    def has_session_die(self) -> bool:
        """Whether a day of this session has already earned the one healing die that every session gives."""
        return self.rested or self.healing_owed > self.healing_carried

    def skill(self, name: str) -> Skill | None:
        # An older sheet may hold two spellings of one name, and each keeps its own level.
        exact = next((skill for skill in self.skills if skill.name == name), None)
        return exact or next((skill for skill in self.skills if same(skill.name, name)), None)

    def attempt(self, name: str) -> Untrained | None:
        return next((tried for tried in self.untrained if same(tried.name, name)), None)

    def weapon(self, name: str) -> Item:
        weapons = self.weapons
        return next((item for item in weapons if item.label == name), weapons[0])

    def with_hit_points(self, hit_points: int) -> Self:
        left = min(max(hit_points, 0), self.max_hit_points)
        return self.but(damage=self.max_hit_points - left, dead=self.dead and left == 0)

    def with_maximum(self, maximum: int) -> Self:
        if self.quick:
            return self._resized(self.but(quick=self.quick.but(hit_points=maximum), extra_hit_points=0))
        return self._resized(self.but(extra_hit_points=maximum - self.natural_maximum))

    def with_trait(self, trait: str, value: int) -> Self:
        return self._resized(self.but(traits=self.traits.but(**{trait: value})))

    def _resized(self, changed: Self) -> Self:
        """Hit points follow a new maximum only if they were full."""
        return changed.with_hit_points(self.hit_points) if self.damage else changed

    def with_skill(self, old: Skill, new: Skill) -> Self:
        return self.but(skills=tuple(new if skill is old else skill for skill in self.skills))

    def with_attempt(self, attempt: Untrained) -> Self:
        if self.attempt(attempt.name):
            return self.but(untrained=tuple(attempt if same(old.name, attempt.name) else old for old in self.untrained))
        return self.but(untrained=(*self.untrained, attempt))

    def with_gain(self, session: int, text: str) -> Self:
        return self.but(history=(*self.history, Gain(session=session, text=text)))

    def without_marks(self) -> Self:
        skills = tuple(skill.but(used=False) for skill in self.skills)
        return self.but(skills=skills, used_traits=(), untrained=(), rested=False)
