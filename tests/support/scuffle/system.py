"""The rules: a shove costs its target d6 + Brawn Puff, and at 0 Puff you sit down."""

from typing import Annotated, ClassVar

from pydantic import Field

from panfire.model.core import roster
from panfire.model.core.action import Action, Outcome
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Encounter, Group
from panfire.model.core.log import line, strong
from panfire.model.core.records import Count, Single, new_id
from panfire.model.core.system import Badge, Gauge, QuickField, Simulation, System, Topic, Trial
from panfire.model.core.tables import RandomTable, Row, TableRole, table_for
from panfire.model.core.world import Chronicle

ROWS = tuple(Row(low=at, high=at, text=name) for at, name in enumerate(("Dot", "Gus", "Ivy", "Ned"), 1))
NAMES = TableRole("names", "Names", RandomTable(id="scuffle-names", name="Names", dice="1d4", rows=ROWS))


class Scuffler(Character):
    puff: Count = 10
    lost: Count = 0
    brawn: Count = 0

    @property
    def left(self):
        return max(self.puff - self.lost, 0)


class Options(Single):
    kind: ClassVar[str] = "options"

    brawn_counts: Annotated[bool, Field(title="Brawn counts", description="Add Brawn to every shove.")] = True


def force(options, shover, face):
    return face + shover.brawn * options.brawn_counts


class Shove(Action):
    kind: ClassVar[str] = "shove"

    shover: str
    target: str

    def resolve(self, world, throw):
        shover, target = world.get(Scuffler, self.shover), world.get(Scuffler, self.target)
        die = throw.die("shove", 6, "shove d6", shover)
        if die.face is None:
            return Outcome()
        edit = Edit(world)
        edit.put(target.but(lost=min(target.lost + force(world.one(Options), shover, die.face), target.puff)))
        edit.log(
            line(strong(shover.label), " shoves ", strong(target.label)),
            kind="roll",
            public=f"{shover.label} shoves {target.label}.",
            about=[shover.id, target.id],
        )
        return Outcome(change=edit.change("Shove"))


class Scuffle(System):
    key = "scuffle"
    title = short_title = "Scuffle"
    gauge_name = "Puff"
    sample_name = "Closing Time"
    character_type = Scuffler
    options_type = Options
    action_types = (Shove,)
    quick_fields = (QuickField("puff", "Puff", 10, low=1), QuickField("brawn", "Brawn", 0, high=9))
    strengths = ("Weedy", "Burly")

    def table_roles(self):
        return {NAMES.key: NAMES}

    def add_sample(self, edit):
        foes = self.foes()
        encounter = Encounter(name="Last orders", groups=(Group(npc=foes[0].id, count=2),))
        edit.put(Scuffler(name="Dot", brawn=1), Scuffler(name="Gus", puff=14), *foes, encounter)
        roster.start_encounter(edit, self, encounter)

    def draft(self):
        return Scuffler(status="draft")

    def generate(self, world, rng, strength=None):
        name = table_for(world, NAMES).pick(rng).text
        role = "player" if strength is None else "npc"
        return Scuffler(id=new_id(rng), name=name, role=role, puff=rng.randint(8, 12) + 10 * (strength or 0))

    def quick_npc(self, name, numbers):
        return Scuffler(name=name, role="npc", **numbers)

    def foes(self):
        return [Scuffler(name="Bouncer", role="npc", puff=12, brawn=1, tags=("tavern",))]

    def refreshed(self, character):
        return character.but(lost=0)

    def gauge(self, world, character):
        return Gauge(character.left, character.puff)

    def summary(self, character):
        return f"Brawn {character.brawn}"

    def badges(self, world, character):
        return [Badge(self.summary(character))]

    def progress(self, world):
        return f"Night {world.one(Chronicle).day}"

    def reference(self, world):
        roll = "d6 + Brawn" if world.one(Options).brawn_counts else "d6"
        return [Topic("Shoving", f"The target loses **{roll}** Puff."), Topic("Sitting down", "At 0 Puff, you sit.")]

    def sits_out(self, world, character):
        return character.left == 0

    def simulation(self, world, party, foes):
        options, everyone = world.one(Options), [*party, *foes]
        sides = range(len(party)), range(len(party), len(everyone))

        def play(rng):
            left, rounds, dice = [scuffler.left for scuffler in everyone], 0, 0
            while all(any(left[at] for at in side) for side in sides):
                rounds += 1
                for at, shover in enumerate(everyone):
                    targets = [other for other in sides[at < len(party)] if left[other]]
                    if left[at] and targets:
                        left[targets[0]] = max(left[targets[0]] - force(options, shover, rng.randint(1, 6)), 0)
                        dice += 1
            return Trial(any(left[at] for at in sides[0]), rounds, dice, [(not left[at],) for at in sides[0]])

        return Simulation(("Sits down",), ("Everyone shoves the first foe standing, the party first.",), play)


SYSTEM = Scuffle()
