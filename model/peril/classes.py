"""What a class gives to a character."""

from collections.abc import Iterable

from panfire.model.core.change import Change
from panfire.model.core.records import without
from panfire.model.core.world import World
from panfire.model.peril.character import POOL_LIMIT, PerilCharacter
from panfire.model.peril.state import CharacterClass, Template

POOL_FACTOR = 2


def class_of(world: World, character: PerilCharacter) -> CharacterClass | None:
    return world.find(CharacterClass, character.class_id) if character.class_id else None


def with_template(character: PerilCharacter, template: Template) -> PerilCharacter:
    return character.but(
        abilities=(*character.abilities, *template.abilities),
        magic_dice=min(character.magic_dice + POOL_FACTOR * template.magic_dice, POOL_LIMIT),
    )


def _without_template(character: PerilCharacter, template: Template) -> PerilCharacter:
    abilities = character.abilities
    for given in template.abilities:
        names = [ability.name for ability in abilities]
        if given.name in names:
            abilities = without(abilities, names.index(given.name))
    return character.but(
        abilities=abilities, magic_dice=max(character.magic_dice - POOL_FACTOR * template.magic_dice, 0)
    )


def reclassed(character: PerilCharacter, old: CharacterClass | None, new: CharacterClass | None) -> PerilCharacter:
    """With the templates of another class, one for each level, in place of the old one's."""
    improved = {ability.name: ability.improved for ability in character.abilities}
    for template in old.templates[: character.level] if old else ():
        character = _without_template(character, template)
    for template in new.templates[: character.level] if new else ():
        abilities = tuple(ability.but(improved=improved.get(ability.name, 0)) for ability in template.abilities)
        character = with_template(character, template.but(abilities=abilities))
    return character.but(class_id=new.id if new else "", class_name=new.label if new else "")


def member_ids(world: World, class_id: str) -> list[str]:
    """This reads every character in the campaign, so keep the answer."""
    return [one.id for one in world.all(PerilCharacter) if one.class_id == class_id]


def save_class(world: World, changed: CharacterClass, members: Iterable[str], merge: str = "") -> Change:
    """Members follow their class as it is rewritten."""
    old = world.get(CharacterClass, changed.id)
    following = [
        one.but(class_name=changed.label) if old.templates == changed.templates else reclassed(one, old, changed)
        for id in members
        if (one := world.find(PerilCharacter, id)) and one.class_id == changed.id
    ]
    return Change(f"Edit {changed.label}", put=(changed, *following), merge=merge)


def with_level(world: World, character: PerilCharacter, level: int) -> PerilCharacter:
    """For copying a veteran: the class's templates follow the level, and Might and Defense are left to be typed."""
    chosen = class_of(world, character)
    templates = chosen.templates if chosen else ()
    for template in templates[character.level : level]:
        character = with_template(character, template)
    for template in templates[level : character.level]:
        character = _without_template(character, template)
    return character.but(level=level)
