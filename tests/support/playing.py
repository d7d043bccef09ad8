"""Random but legal play in either game, for the tests and benchmarks that need a campaign with a past."""

from panfire.model.core import company, journal, roster
from panfire.model.core.change import Change, portrait_id
from panfire.model.core.character import Character
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Encounter, Fight, combatants
from panfire.model.pancakes import sessions
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.checks import Check as PancakesCheck
from panfire.model.pancakes.initiative import ComingTo, Initiative
from panfire.model.pancakes.stance import Stance
from panfire.model.peril import passing
from panfire.model.peril.check import Check as PerilCheck
from panfire.model.peril.exchange import Melee
from panfire.model.peril.growth import LevelUp
from panfire.model.peril.magic import Cast
from panfire.model.peril.recovery import Rally

ATTACKS = {"pancakes": lambda world, who: Attack.usual(world, who).but(ruling="hit"), "peril": Melee.opening}
OTHER_ACTIONS = {
    "pancakes": (
        lambda who: Initiative(),
        lambda who: ComingTo(),
        lambda who: PancakesCheck(stance=Stance.usual(who, "test")),
    ),
    "peril": (
        lambda who: PerilCheck(who=who.id, task="Leap the gap", insist=True),
        lambda who: Rally(who=who.id),
        lambda who: LevelUp(who=who.id),
        lambda who: Cast(who=who.id, spell="Light", dice=1, undoing="Darkness"),
    ),
}
NEW_SESSION = {"pancakes": sessions.start, "peril": passing.start_session}
PASS_DAYS = {"pancakes": sessions.pass_days, "peril": passing.pass_days}
PHRASES = ("<b>bold</b>", "R&D", "Żółć", "竜", "O'Neil", "", "two\nlines")


def one_of(rng, items):
    if not (items := list(items)):
        raise NotAllowed("There is nobody for that.")
    return rng.choice(items)


def attack(campaign, rng):
    """An attack by someone in the fight, with all its dice rolled."""
    who = one_of(rng, combatants(campaign, Character))
    return ATTACKS[campaign.system.key](campaign, who).rolled(campaign, rng)


def other_action(campaign, rng):
    who = one_of(rng, campaign.party(Character))
    return rng.choice(OTHER_ACTIONS[campaign.system.key])(who).rolled(campaign, rng)


def change_of(campaign, action):
    outcome = action.resolve(campaign, Throw(action.faces))
    if outcome.blocked or outcome.change is None:
        raise NotAllowed(outcome.blocked or "A die has no face.")
    return outcome.change


def _anyone(campaign, rng):
    return campaign.get(Character, one_of(rng, campaign.characters()).id)


def _fighter(campaign, rng):
    return one_of(rng, campaign.one(Fight).ids)


def _edited(label, write):
    def move(campaign, rng):
        edit = Edit(campaign)
        write(edit, campaign, rng)
        return edit.change(label)

    return move


def _in_a_fight(write):
    return lambda edit, campaign, rng: _fighter(campaign, rng) and write(edit, campaign.system)


def _typing(campaign, rng):
    who = one_of(rng, campaign.party(Character)[:2])
    return Change("Type", put=(who.but(notes=who.notes + rng.choice(PHRASES)),), merge=f"notes {who.id}")


def _renaming(campaign, rng):
    return Change("Rename", put=(_anyone(campaign, rng).but(name=rng.choice(PHRASES), tags=(rng.choice("ab"),)),))


def _portrait(campaign, rng):
    picture = bytes([rng.randrange(3)])
    return Change("Portrait", put=(_anyone(campaign, rng).but(portrait=portrait_id(picture)),), portraits=(picture,))


# Each gives a change, or raises `NotAllowed` where the campaign has no place for it.
EDITS = (
    _typing,
    _typing,
    _renaming,
    _portrait,
    lambda campaign, rng: journal.note(f"A note: {rng.choice(PHRASES)}"),
    lambda campaign, rng: company.generate(campaign, campaign.system, rng, 1, rng.choice((None, 0))),
    lambda campaign, rng: company.duplicate(_anyone(campaign, rng)),
    lambda campaign, rng: company.retire(campaign, campaign.system, _anyone(campaign, rng), rng.random() < 0.5),
    lambda campaign, rng: company.delete(campaign, campaign.system, _anyone(campaign, rng)),
    lambda campaign, rng: NEW_SESSION[campaign.system.key](campaign),
    lambda campaign, rng: PASS_DAYS[campaign.system.key](campaign, rng.randint(1, 3)),
)
FIGHT_MOVES = (
    _edited("Next turn", _in_a_fight(roster.next_turn)),
    _edited("Next round", _in_a_fight(roster.next_round)),
    _edited("End the fight", _in_a_fight(roster.end)),
    _edited("Start", lambda edit, c, rng: roster.start_encounter(edit, c.system, one_of(rng, c.all(Encounter)))),
    _edited("Add", lambda edit, c, rng: roster.add(edit, c.system, [(_anyone(c, rng), 2, rng.random() < 0.3)])),
    _edited("Remove", lambda edit, c, rng: roster.remove(edit, c.system, _fighter(c, rng))),
    _edited("Flee", lambda edit, c, rng: roster.set_exit(edit, c.system, _fighter(c, rng), "fled")),
    _edited("Move", lambda edit, c, rng: roster.move(edit, _fighter(c, rng), 0)),
)
