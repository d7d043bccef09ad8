"""The Peril System, as shared code sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from panfire.model.core.clocks import Dial
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Danger, Encounter
from panfire.model.core.log import LogLine
from panfire.model.core.monster import Monster
from panfire.model.core.packs import BundledPack, PackContents
from panfire.model.core.records import Entity
from panfire.model.core.system import Badge, Gauge, Simulation, System, Topic
from panfire.model.core.tables import TableRole
from panfire.model.core.words import counted
from panfire.model.core.world import Chronicle, World
from panfire.model.core.written_class import WrittenClass
from panfire.model.peril import (
    content,
    harming,
    leaving,
    ledger,
    npcs,
    perils,
    reference,
    sample,
    simulation,
    slots,
    telling,
    turns,
)
from panfire.model.peril.alone import Swing
from panfire.model.peril.character import PerilCharacter, Trait
from panfire.model.peril.check import Check
from panfire.model.peril.exchange import Melee, Shot
from panfire.model.peril.group_attack import GroupMelee, GroupShot
from panfire.model.peril.growth import LevelUp
from panfire.model.peril.kit import KIT
from panfire.model.peril.magic import Cast, Fester
from panfire.model.peril.party_check import PartyCheck
from panfire.model.peril.recovery import Aim, Hurt, Rally
from panfire.model.peril.round_end import PerilRoundEnd
from panfire.model.peril.state import Casting, CharacterClass, PerilOptions, Scene, Skirmish, Turns

if TYPE_CHECKING:
    from panfire.model.core.sheet_form import SheetForm
NAMED_WOUNDS = 2  # more than this are only counted on a card
_PACK_NAME = "Hedge and Hollow"
_PACK_ABOUT = "Folk-tale fantasy: eight classes, 36 spells, 40 foes, a price list, a dungeon and a wilderness"


def _wound_badges(wounds: Sequence[Trait]) -> list[Badge]:
    if len(wounds) <= NAMED_WOUNDS:
        return [
            Badge(f"{one.name}, permanent", "bad") if one.permanent else Badge(one.name, "warning") for one in wounds
        ]
    text, lasting = counted(len(wounds), "Wound"), sum(one.permanent for one in wounds)
    return [Badge(f"{text}, {lasting} permanent", "bad") if lasting else Badge(text, "warning")]


def _overload_badge(words: str, excess: int) -> Badge | None:
    return Badge(f"{words} by {excess}", "warning") if excess > 0 else None


def _pack_contents() -> PackContents:
    from panfire.model.peril.pack import contents

    return contents(_PACK_NAME)


class Peril(System[PerilCharacter]):
    key = "peril"
    title = "The Peril System"
    short_title = "Peril"
    gauge_name = "Defense"
    sample_name = "The Owlbear Wood"
    character_type = PerilCharacter
    options_type = PerilOptions
    kit = KIT
    record_types = (Scene, Turns, Skirmish, CharacterClass, Casting, *KIT.record_types)
    public_types = (Scene, CharacterClass, Casting, *KIT.public_types)
    action_types = (
        *(Melee, Shot, Check, Cast, Rally, Aim, Hurt),
        *(LevelUp, Fester, GroupMelee, GroupShot, PartyCheck, Swing, PerilRoundEnd),
    )
    round_end_type = PerilRoundEnd
    quick_fields = npcs.QUICK_FIELDS
    strengths = tuple(npcs.STRENGTH_LEVELS)
    has_dangers = True
    has_spells = True
    converts_monsters = True
    class_type = CharacterClass
    has_turns = True

    def table_roles(self) -> Mapping[str, TableRole]:
        return content.roles()

    def set_up(self, edit: Edit) -> None:
        super().set_up(edit)
        edit.put(*content.shipped_classes(), PerilOptions(full_hundreds=True, foes_leave=True))

    def bundled_packs(self) -> Sequence[BundledPack]:
        return (BundledPack("fantasy", _PACK_NAME, _PACK_ABOUT, _pack_contents),)

    def add_sample(self, edit: Edit) -> None:
        sample.add_sample(edit, self)

    def draft(self) -> PerilCharacter:
        return PerilCharacter(status="draft")

    def generate(self, world: World, rng: Random, strength: int | None = None) -> PerilCharacter:
        return self.generate_beside(world, rng, strength, ())

    def generate_beside(
        self, world: World, rng: Random, strength: int | None, others: Sequence[PerilCharacter]
    ) -> PerilCharacter:
        from panfire.model.peril import generation

        if strength is None:
            return generation.player(world, rng, others)
        return npcs.generate(world, rng, strength, others)

    def quick_npc(self, name: str, numbers: Mapping[str, int]) -> PerilCharacter:
        return npcs.quick(name, numbers)

    def foes(self) -> list[PerilCharacter]:
        return npcs.foes()

    def from_monster(self, monster: Monster, rng: Random | None = None) -> PerilCharacter:
        return npcs.from_monster(monster, rng)

    def from_class(self, written: WrittenClass) -> CharacterClass:
        from panfire.model.peril.written import class_from

        return class_from(written)

    def refreshed(self, character: PerilCharacter) -> PerilCharacter:
        traits = tuple(trait for trait in character.traits if trait.kind != "wound" or trait.permanent)
        items = tuple(item.but(thrown=False) for item in character.items)
        return character.rested().but(spent_dice=0, traits=traits, items=items, conditions=())

    def edits_told(self, before: PerilCharacter, after: PerilCharacter) -> list[str]:
        return telling.edits_told(before, after)

    def derived(self, character: PerilCharacter) -> dict[str, Any]:
        names = ("armor", "max_defense", "defense_die", "inventory_slots", "memory_slots")
        return {name: getattr(character, name) for name in names}

    def with_numbers(self, character: PerilCharacter, numbers: Mapping[str, int]) -> PerilCharacter:
        armor = numbers.get("armor", character.armor) - character.armor
        more = numbers.get("max_defense", character.max_defense) - character.max_defense
        return character.but(
            own_armor=character.own_armor + armor,
            base_defense=character.base_defense + more,
            defense=max(character.defense + more, 0),
        )

    def form(self) -> "SheetForm[PerilCharacter]":
        from panfire.model.peril.form import FORM

        return FORM

    def gauge(self, world: World, character: PerilCharacter) -> Gauge:
        current, maximum = character.defense, character.max_defense
        return Gauge(current, maximum, "bad" if current == 0 else "warning" if current * 2 <= maximum else "good")

    def summary(self, character: PerilCharacter) -> str:
        if character.is_player:
            return " · ".join([character.calling, *(t.label for t in character.traits if t.kind == "form")])
        weapons = [f"{item.name} {item.weapon.damage}" for item in character.items if item.weapon]
        numbers = [f"Defense {character.max_defense}", f"Might {character.might}", f"Armor {character.armor}"]
        return " · ".join(numbers + weapons[:2])

    def badges(self, world: World, character: PerilCharacter) -> list[Badge]:
        pool, level = character.magic_dice, character.level
        at_zero = character.defense == 0 and not leaving.applies(world, character)
        badges = [
            Badge("At 0: Wounds are permanent", "bad") if at_zero else None,
            Badge("Aiming", "accent") if character.id in world.one(Skirmish).aiming else None,
            *_wound_badges(character.wounds),
            *(Badge(f"{item.name} thrown", "warning") for item in character.items if item.thrown),
            Badge(f"Shield +{character.shield}") if character.shield else None,
            Badge(f"Armor {character.armor}") if character.armor else None,
            Badge(f"Magic {ledger.free_dice(world, character)} of {pool}") if pool else None,
            Badge(f"Defense Dice {character.dice_left} of {level}") if character.spent_dice else None,
            _overload_badge("Overloaded", slots.excess(world, character)),
            _overload_badge("Memory overloaded", character.memory_used - character.memory_slots),
        ]
        return [badge for badge in badges if badge]

    def seen_harm(self, character: PerilCharacter) -> list[Badge]:
        return _wound_badges(character.wounds)

    def progress(self, world: World) -> str:
        chronicle = world.one(Chronicle)
        before = f"After session {chronicle.session}" if chronicle.session else "Before session 1"
        return f"{f'Session {chronicle.session}' if chronicle.in_session else before} · {turns.now(world)}"

    def own_clocks(self, world: World) -> list[Dial]:
        return turns.flames(world)

    def reference(self, world: World) -> list[Topic]:
        return reference.topics(world)

    def described(self, entity: Entity) -> str:
        from panfire.model.peril.class_text import described

        return described(entity) if isinstance(entity, CharacterClass) else ""

    def revised(self, edit: Edit, before: Entity, after: Entity) -> None:
        from panfire.model.peril.revision import revised

        revised(edit, before, after)

    def dated_today(self, world: World, record: Entity) -> Entity:
        today = world.one(Chronicle).day
        return record.but(day=today, reminded=today) if isinstance(record, Casting) else record

    def set_dangers(self, edit: Edit, dangers: tuple[Danger, ...]) -> None:
        edit.put(Scene(dangers=dangers))

    def suffer(self, edit: Edit, character: PerilCharacter, damage: int) -> LogLine:
        return harming.suffer(edit, character, damage)

    def needs_a_ruling(self, world: World, character: PerilCharacter, damage: int) -> bool:
        return harming.damaged(world, Throw(), character.id, character, damage, "crushing", None).wound is not None

    def begin_fight(self, edit: Edit, encounter: Encounter | None) -> None:
        """A saved encounter brings its own scene. Foes who only turn up, as from a page, leave it as it is."""
        if encounter and (encounter.dangers or edit.find(Encounter, encounter.id)):
            brought = {danger.name: danger for danger in encounter.dangers}
            past = tuple(danger for danger in edit.one(Scene).dangers if danger.name not in brought)
            edit.put(Scene(dangers=tuple(brought.values()), unticked=past))
            if past:
                edit.log(perils.unticked_line(past))

    def join_fight(self, edit: Edit, encounter: Encounter) -> None:
        dangers = (*edit.one(Scene).dangers, *encounter.dangers)
        self.begin_fight(edit, encounter.but(dangers=tuple({danger.name: danger for danger in dangers}.values())))

    def begin_round(self, edit: Edit) -> None:
        if edit.one(Skirmish).stands:
            edit.put(edit.one(Skirmish).but(stands={}))

    def end_fight(self, edit: Edit) -> None:
        edit.put(Skirmish())

    def simulation(self, world: World, party: Sequence[PerilCharacter], foes: Sequence[PerilCharacter]) -> Simulation:
        return simulation.simulation(world, party, foes)


SYSTEM = Peril()
