"""A campaign in memory, and dice that fall as a test says."""

from panfire.model.core import roster
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight
from panfire.model.pancakes import sessions
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.gear import read_item
from panfire.model.pancakes.sheet import TRAITS, Sheet, Skill, Traits
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.system import SYSTEM

SWORD = "Short Sword (WM 2, HD 4)"


def hero(name="Mara", skills=(), gear=(), hit_points=None, npc=False, **traits):
    """Every Trait is 3 unless it is given. A Skill is its name, then perhaps its level, standing and mark."""
    sheet = Sheet(
        id=name,
        name=name,
        role="npc" if npc else "player",
        traits=Traits(**dict.fromkeys(TRAITS, 3) | traits),
        skills=tuple(Skill(**dict(zip(Skill.model_fields, skill, strict=False))) for skill in skills),
        gear=tuple(map(read_item, gear)),
    )
    return sheet if hit_points is None else sheet.with_hit_points(hit_points)


def attack(attacker, defender, **choices):
    return Attack(attacker=Stance(who=attacker), defender=Stance(who=defender), **choices)


class Table(Edit):
    """A session in progress."""

    def __init__(self, *sheets, **options):
        super().__init__()
        self.put(*sheets, Options(**options))
        self.include(sessions.start(self))

    def __getitem__(self, id):
        return self.get(Sheet, id)

    @property
    def active(self):
        return self.one(Fight).active

    def fight(self):
        self.put(*(sheet.but(important=True) for sheet in self.all(Sheet) if not sheet.is_player))
        roster.add(self, SYSTEM, [(sheet, 1, False) for sheet in self.all(Sheet)])
        return self

    def next_turn(self):
        roster.next_turn(self, SYSTEM)
        return self.active

    def result(self, action):
        return action.resolve(self, Throw(action.faces))

    def missing(self, action):
        throw = Throw(action.faces)
        action.resolve(self, throw)
        return throw.missing

    def throw(self, action, *faces):
        """Each face goes to the first die that lacks one."""
        for face in faces:
            action = action.with_face(self.missing(action)[0], face)
        return action

    def apply(self, action, *faces):
        result = self.result(self.throw(action, *faces))
        assert result.change, result.blocked or "Dice are missing"
        self.include(result.change)
        return result

    def offers(self, action):
        """Each bennie that can be spent, as (move, who pays, on what)."""
        offers = self.result(action).offers
        return {(o.move, o.payer, o.what): o for o in offers if o.move != "take_back" and not o.why_not}

    def spend(self, action, offer, *faces):
        return self.throw(action.accept(self.offers(action)[offer]), *faces)
