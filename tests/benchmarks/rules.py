"""The odds against icepool, and the forecast against bare dice."""

from collections import deque
from fractions import Fraction
from random import Random

from icepool import Die
from icepool import map as combine

from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Encounter, Group
from panfire.model.core.forecast import forecasts, matchup
from panfire.model.pancakes import odds as pancakes
from panfire.model.peril import odds as peril
from panfire.model.systems import system_for
from tests.benchmarks.measure import Figure, race

FIGHTS = 2_500


def d(sides):
    """A new die each time: icepool's own keep their sums."""
    return Die(range(1, sides + 1))


def _rank(bonus):
    return d(12).map(lambda face: {11: -100, 12: 100}.get(face, face + bonus))


def _contest():
    margin = _rank(7) - _rank(5)
    return tuple(margin.probability(comparison, 0) for comparison in (">", "==", "<"))


def _advancement():
    def rises(first, second):
        return second != 11 and second + 1 >= 3 if first == 12 else first != 11 and first >= 3

    # From level 2, a second Kick is followed by a roll that only a Flub fails.
    last = d(12).reroll([12], depth="inf") != 11
    return combine(lambda *two: last if two == (12, 12) else rises(*two), d(12), d(12)).probability(True)


def _wound():
    attack = d(8).pool(2).expand().map(lambda faces: (sum(faces) + 1, 8 in faces))
    return combine(lambda mine, theirs: mine[1] and mine[0] > theirs, attack, d(6) + 1, star=False).probability(True)


def _casting():
    alike = d(6).pool(4).largest_count()
    return alike.probability(2), alike.probability(">=", 3)


def _damage(dice, amount):
    # Enough aces that none is cut off below the amount.
    return lambda: (dice @ d(4).explode(depth=amount // 4)).probability(">=", amount)


QUESTIONS = {
    "PANCAKES damage, 3d4 for 20": (0.1, lambda: pancakes.damage_at_least(3, 20), _damage(3, 20)),
    "PANCAKES damage, 8d4 for 52": (0.1, lambda: pancakes.damage_at_least(8, 52), _damage(8, 52)),
    "PANCAKES test": (1, lambda: pancakes.success(6, 12), lambda: _rank(6).probability(">=", 12)),
    "PANCAKES contest": (1, lambda: pancakes.contest(7, 5), _contest),
    "PANCAKES advancement": (1, lambda: pancakes.advancement(2, "skill"), _advancement),
    "Peril check": (1, lambda: peril.success([2]), lambda: (d(20) + 2).probability(">=", 10)),
    "Peril check with advantage": (
        1,
        lambda: peril.success([2], advantage=1),
        lambda: (d(20).highest(2) + 2).probability(">=", 10),
    ),
    "Peril Wound, 2d8 against d6": (1, lambda: peril.wound((2, 8, 1), (1, 6, 1)), _wound),
    "Peril casting, 4 dice": (1, lambda: peril.casting(4), _casting),
}


def _uncached(question):
    caches = [found for game in (pancakes, peril) for found in vars(game).values() if hasattr(found, "cache_clear")]

    def ask():
        for cache in caches:
            cache.cache_clear()
        return question()

    return ask


def odds():
    for what, (limit, ours, theirs) in QUESTIONS.items():
        assert ours() == theirs() != Fraction(0), f"{what}: the two sides answer different questions."
        yield Figure(f"odds: {what} / icepool", limit, *race(41, _uncached(ours), theirs))


def forecast(key):
    system, world, rng = system_for(key), Edit(), Random(1)
    system.set_up(world)
    party = [system.generate(world, rng) for _ in range(4)]
    foes = [system.generate(world, rng, (len(system.strengths) - 1) // 2) for _ in range(2)]
    world.put(*party, *foes)
    encounter = Encounter(groups=tuple(Group(npc=foe.id, count=3) for foe in foes))
    simulation = matchup(world, system, encounter, world.party(Character)).simulation

    def play():
        return deque(forecasts(simulation, Random(1), FIGHTS), maxlen=1)[0]

    dice, randint = play().dice, Random(1).randint

    def draw():
        for _ in range(dice):
            randint(1, 6)

    yield Figure(f"forecast: {FIGHTS:,} fights of 4 against 6 / as many dice", 30, *race(5, play, draw))
