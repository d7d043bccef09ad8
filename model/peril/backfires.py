"""Mishaps and dooms: whose list they come from, and which of them comes up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from panfire.model.core.dice import Die, Throw
from panfire.model.core.expression import Expression
from panfire.model.core.log import LogLine, bad, line, warning
from panfire.model.core.records import clipped
from panfire.model.core.tables import RandomTable
from panfire.model.core.world import World
from panfire.model.peril import content, rules, spell_text
from panfire.model.peril.calling import Handful
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.classes import casting_classes, dooms_in
from panfire.model.peril.state import CharacterClass


@dataclass(frozen=True)
class Backfire:
    """A mishap or a doom, read from its table."""

    kind: rules.Backlash
    table: RandomTable
    dice: list[Die]
    text: str
    place: int = 0  # of a doom that is taken in order: 1 for the caster's first
    handfuls: list[Handful] = field(default_factory=list)  # the dice that its text names
    damage: int | None = None

    def worked(self, throw: Throw, text: str) -> "Backfire":
        """With this text, whose dice are rolled."""
        worked = spell_text.worked(throw, text, f"in the {self.kind}", f"In the {self.kind}:")
        return replace(self, text=worked.text, handfuls=worked.handfuls, damage=worked.damage)

    @property
    def log_line(self) -> LogLine:
        title = f"Doom {self.place}" if self.place else self.kind.title()
        return line((bad if self.kind == "doom" else warning)(f"{title}: "), self.text)


def backlash_table(world: World, class_id: str, kind: rules.Backlash) -> RandomTable:
    """The class's own list, or the campaign's table."""
    own = world.find(CharacterClass, class_id) if class_id else None
    texts = (own.dooms if kind == "doom" else own.mishaps) if own else ()
    if not own or not texts:
        return content.table(world, f"{kind}s")
    return content.numbered(f"{clipped(own.label, 90)} {kind}s", texts, own.id)


def risked_by(world: World, casters: Sequence[PerilCharacter]) -> list[tuple[RandomTable, RandomTable]]:
    """Each pair of mishaps and dooms that any of them may meet, once."""
    ids = (id for who in casters for id in [one.id for one in casting_classes(world, who)] or [who.class_id])
    pairs = ((backlash_table(world, id, "mishap"), backlash_table(world, id, "doom")) for id in dict.fromkeys(ids))
    return list({(mishaps.name, dooms.name): (mishaps, dooms) for mishaps, dooms in pairs}.values())


def rolled(world: World, throw: Throw, class_id: str, kind: rules.Backlash, typed: str) -> Backfire:
    table = backlash_table(world, class_id, kind)
    if typed.strip():
        return Backfire(kind, table, [], typed.strip())
    total = Expression(table.dice).roll(throw, kind, kind.title()).total
    dice = [die for key, die in throw.dice.items() if key.startswith(kind)]
    if total is None:
        return Backfire(kind, table, dice, "")
    row = table.row(total)
    return Backfire(kind, table, dice, row.text if row else f"{table.name} has no row {total}, so the GM decides.")


def of_caster(
    world: World, throw: Throw, who: PerilCharacter, class_id: str, kind: rules.Backlash, typed: str
) -> Backfire:
    """A class may take its dooms in order, with no roll. Past the last one, that one comes again."""
    own, so_far = world.find(CharacterClass, class_id) if class_id else None, dooms_in(who, class_id)
    if kind == "doom" and own and own.dooms_in_order and not typed.strip():
        table = backlash_table(world, own.id, kind)
        if rows := content.ordered_rows(table):
            return Backfire(kind, table, [], rows[min(so_far, len(rows) - 1)].text, so_far + 1)
    return rolled(world, throw, class_id, kind, typed)
