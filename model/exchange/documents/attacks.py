"""A monster's attacks, from a list of weapons, from attacks and damage given apart, or from a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from panfire.model.core.errors import BadInput
from panfire.model.core.monster import MonsterAbility, MonsterAttack
from panfire.model.core.words import folded
from panfire.model.exchange.documents.clauses import COUNTS, DAMAGE, Clause, clauses, named
from panfire.model.exchange.documents.labels import RULE
from panfire.model.exchange.findings import quoted

_DICE_LIMIT = 20
_BONUS_LIMIT = 99
_UNNAMED = "attack"

_BY_WEAPON = re.compile(r"(?:by |as |per )?weapon", re.I)
_SCORE = re.compile(r"(?:SAN|NA|DC|TT)\b")  # "NA 1d6" is no weapon
_TWO_LOSSES = re.compile(r"(?<=, )[A-Z]{3} (?:[0-9]|[0-9]?d[0-9]+)/[0-9]?d[0-9]+")  # nor is a horror's "SAN 1/1d6"
_KIND = re.compile(r"slashing|piercing|bludgeoning|fire|cold|acid|necrotic|poison|psychic", re.I)  # of damage
_HEALS = re.compile(r"\b(?:restores|heals|regains|recovers|regenerates)$")
_SOAKED = re.compile(r"[a-z)] -(d[0-9]+)\b")  # "thick hide -d4"
_POINTER = re.compile(r"(?:special|see |none|nil|by |weapon|shield|detachment).*|[^a-z]*", re.I)
_NO_BLOW = re.compile(r"weapons?|spells?|magic|gaze|glare|stare|breath|howl|scream|song", re.I)
_RULED = re.compile(r"(?:[0-9] ?[×x]? )?([^\W\d][^()]{2,40}?) ?\(([^()]+)\)")  # "howl (save or flee)"
_MAKES = re.compile(r"\bmakes? (two|three|four|five|six|[2-6]) (?:\w+ ){0,2}attacks", re.I)
_SO_OFTEN = re.compile(
    rf"\b({'|'.join(COUNTS)}) (?:attacks )?(?:with (?:its|his|her|their) )?"
    r"(?=((?:\w+ ){0,2}or \w+|\w+(?: \w+)?))",
    re.I,
)
_WORDY = re.compile(r"\b(?:the|its?|they|an?|for|of|must|can|takes?|DC|save|if|heals?|regains?|up)\b|\. ", re.I)
_ROLL_TO_HIT = re.compile(r"to[- ]hit:? [0-9 (]*d20[-+ 0-9]*$", re.I)
_LASTING = re.compile(r" (?:rounds?|turns?|hours?|days?|minutes?|creatures|targets)\b", re.I)
_DEALT = re.compile(r"\)?(?: \w+)? (?:damage|dmg|piercing|slashing|bludgeoning)\b", re.I)
_WITH = re.compile(
    r"\bwith (?:(?:its|their|his|her|an?|the) )?(two |three |four )?([a-z -]{2,30}?)(?= for\b| \(|,| deal)"
)


@dataclass
class Routine:
    """All that a monster's attacks say."""

    attacks: list[MonsterAttack] = field(default_factory=list)
    to_hit: int | None = None  # of its first weapon
    effects: list[MonsterAbility] = field(default_factory=list)  # what no weapon's dice can hold

    def add(self, name: str, times: int, damage: Clause, doubts: list[str]) -> None:
        """A blow like the one before is the same weapon again: "claw 1d4/1d4"."""
        assert damage.dice
        attack, last = _attack(name, times, damage.dice), self.attacks[-1] if self.attacks else None
        if last and _is_alike(last, attack) and (not name or _stems(name) == _stems(last.name)):
            again = last.times if damage.joint == "or" else last.times + attack.times
            self.attacks[-1] = replace(last, times=again)
        elif last and _is_alike(last, attack) and last.name == _UNNAMED and damage.joint == "/":
            self.attacks[-1] = replace(attack, times=last.times + attack.times)  # "1d4/1d4 claws"
        else:
            self.attacks.append(attack)
        if damage.dropped:
            doubts.append(f"deals {damage.dice[0]} {damage.dropped}, and the {quoted(damage.dropped)} was dropped.")
        self.add_effect(damage.rider)

    def add_effect(self, words: str) -> None:
        if not _POINTER.fullmatch(words):
            name = self.attacks[-1].name if self.attacks else _UNNAMED
            self.effects.append(MonsterAbility(name[0].upper() + name[1:], f"Plus {words}"))


def weapons(text: str, doubts: list[str], is_labelled: bool = True) -> Routine:
    """From "2 × claw (1d4), 1 × bite (1d8 + poison)". With no label, a die is a weapon only if it is named."""
    if soaked := _SOAKED.search(text):
        doubts.append(f"has armor that takes off {quoted(soaked[1])}, which stays in its notes.")
        text = text[: soaked.start()] + ", " + text[soaked.end() :]
    listed, routine = clauses(_TWO_LOSSES.sub("", text)), Routine()
    _spread_names(listed)
    _count_once(listed)
    _join_names(listed)
    for at, one in enumerate(listed):
        is_score = any(_SCORE.match(near.written) for near in listed[at - (one.joint == "/") : at + 1])
        if not one.dice and (ruled := _RULED.fullmatch(one.written)) and RULE.search(ruled[2]):
            routine.effects.append(MonsterAbility(ruled[1][0].upper() + ruled[1][1:], ruled[2]))
        if not one.dice or is_score or _HEALS.search(one.name):
            continue
        if routine.attacks and one.joint == "+" and one.is_die_first:
            routine.add_effect(one.written)
        elif one.name or is_labelled or routine.attacks:
            count = len(routine.attacks)
            routine.add(one.name, one.times, one, doubts)
            if not one.name and len(routine.attacks) > count > 0 and routine.attacks[0].name != _UNNAMED:
                doubts.append(f"has the damage {quoted(one.written)} with no name, which became a weapon of its own.")
        else:
            doubts.append(left_over(one.written))
    first = next((at for at, one in enumerate(listed) if one.dice), len(listed) if is_labelled else -1)
    near = listed[: first + 1] if is_labelled else listed[first : first + 1]
    routine.to_hit = next((one.to_hit for one in reversed(near) if one.to_hit is not None), None)
    return routine


def _spread_names(listed: list[Clause]) -> None:
    """In "claw/claw/bite 1d4/1d4/1d8", the names stand before all of the dice."""
    for at, one in enumerate(listed):
        if not one.dice or one.joint != "/" or listed[at - 1].dice:
            continue
        start, end = at, at + 1
        while start and listed[start].joint == "/" and not listed[start - 1].dice:
            start -= 1
        while end < len(listed) and listed[end].joint == "/" and listed[end].dice and not listed[end].name:
            end += 1
        names = [(other.name, other.times) for other in listed[start : at + 1]]
        if len(names) != end - at:
            names = [(name, 1) for name, times in names for _ in range(min(times, _DICE_LIMIT))]
        if len(names) == end - at:
            for other, (name, times) in zip(listed[at:end], names, strict=True):
                other.name, other.times = name, times


def _count_once(listed: list[Clause]) -> None:
    """ "2 claws 1d4/1d4" has a die for each of its blows."""
    for at, one in enumerate(listed):
        more = takewhile(lambda other: other.joint == "/" and other.dice and not other.name, listed[at + 1 : at + 20])
        if one.dice and one.times == 1 + sum(1 for _ in more):
            one.times = 1


def _join_names(listed: list[Clause]) -> None:
    """ "claws and bite (2d8)", "knife/bow d4" and "1d4 claw or bite" are one weapon each."""
    for before, one in pairwise([one for one in listed if one.name or one.dice]):
        is_joined = one.joint in ("and", "&", "/", "or")
        if before.name and not before.dice and (not one.name or _KIND.fullmatch(one.name)) and one.joint == ",":
            one.name, one.times = before.name, before.times  # "sword, +1, 1d6"
        elif is_joined and _is_bare(before) and one.dice and one.written.startswith(one.name):
            one.name = _both(before, one)
        elif one.joint in ("/", "or") and before.is_die_first and before.name and _is_bare(one):
            before.name = _both(before, one)


def _is_bare(one: Clause) -> bool:
    """Whether it is one word that may name a weapon."""
    return one.written == one.name and " " not in one.name and not _NO_BLOW.fullmatch(one.name)


def _both(first: Clause, second: Clause) -> str:
    joint = {"/": "/", "or": " or "}.get(second.joint, " and ")
    return joint.join(filter(None, (first.name, second.name)))


def paired(attacks: str, damage: str, doubts: list[str]) -> Routine:
    """From "2 claws, 1 bite" and "1d4 claw, 1d8 bite": by name where the damage has one, and otherwise in order."""
    counts = clauses(re.sub(r"^(\+[0-9]+) ?[×x]([2-9])\b", r"\2 attacks \1", attacks), are_counts=True)
    names = [one for one in counts if one.name or re.match("[0-9]", one.written)]
    damages: list[Clause] = []
    listed = clauses(damage)
    if len(names) == 2 and names[1].joint == "or" and _is_bare(names[1]) and not listed[1:]:
        names = [replace(names[0], name=_both(*names))]  # "claw or bite", with one damage for both
    elif not any(one.name for one in names):
        _join_names(listed)
    for one in listed:
        if damages and one.joint == "or" and _BY_WEAPON.match(one.written):
            names = [replace(names[0], name="weapon")] if len(names) == 1 and not names[0].name else names
        elif one.dice or one.joint in ("", "/", "or") or _owner(one, names):
            damages.append(one)
    owners = [_owner(one, names) for one in damages]
    left = [one for one in names if not any(one is owner for owner in owners)]
    loose = [one for one, owner in zip(damages, owners, strict=True) if not owner]
    in_order = dict(zip(map(id, loose), _in_order(left, loose, doubts), strict=True))
    routine = Routine(to_hit=next((one.to_hit for one in counts[:1]), None))
    for one, owner in zip(damages, owners, strict=True):
        owner = owner or in_order[id(one)]
        if not one.dice:
            continue
        if not owner and one.joint == "+" and routine.attacks:
            routine.add_effect(one.written)
            continue
        # "1d4 claw/1d4 claw" has already counted the two claws.
        shares = (
            sum(by is owner and bool(other.dice) for other, by in zip(damages, owners, strict=True)) if owner else 0
        )
        is_counted = shares > 1
        if owner and is_counted and shares != owner.times:
            doubts.append(f"has several damages for its {quoted(owner.name)}, so each became a weapon.")
        times = owner.times if owner and owner.times and not is_counted else one.times
        name = owner.name if owner and (owner.times or not one.name) else ""
        routine.add(name or one.name, times, one, doubts)
    return routine


def _owner(damage: Clause, names: Sequence[Clause]) -> Clause | None:
    """The attack that shares the most words with it. In "1d6 + poison sting", the name comes after the rider."""
    for words in (damage.name if damage.dice else damage.written, damage.rider.partition(" ")[2]):
        best = max(names, key=lambda one: len(_stems(one.name) & _stems(words)), default=None)
        if best and _stems(best.name) & _stems(words):
            return best
    return None


def _in_order(names: Sequence[Clause], damages: Sequence[Clause], doubts: list[str]) -> list[Clause | None]:
    """The attack for each damage. An alternative ("or spell") or a rider ("+ poison") needs no partner."""
    sure = [one for one in damages if one.joint != "+" and (one.dice or one.joint != "or")]
    for wanted in (damages, sure):
        for count in range(len(names), 0, -1):
            for blows in (list(names[:count]), _one_by_one(names[:count])):
                if _fit(blows, wanted):
                    partners = dict(zip(map(id, wanted), blows, strict=True))
                    return [partners.get(id(one)) for one in damages]
            if names[count - 1].joint not in ("or", "+"):
                break
    blows = list(names) if len(names) >= len(sure) else _one_by_one(names)
    if any(one.dice and (names or not one.name) for one in sure) and (names or sure[1:]):
        if len(blows) >= len(sure):
            doubts.append("has more attacks than damage dice, so they were paired in order.")
        elif len({one.dice[0] for one in sure if one.dice}) > 1 and names:
            doubts.append("has more damage dice than attacks, so each became a weapon.")
    partners = dict(zip(map(id, sure), blows, strict=False))
    return [partners.get(id(one)) for one in damages]


def _one_by_one(names: Sequence[Clause]) -> list[Clause]:
    return [
        replace(one, times=1, joint="again" if at else one.joint)
        for one in names
        for at in range(min(one.times, _DICE_LIMIT) or 1)
    ]


def _fit(blows: Sequence[Clause], damages: Sequence[Clause]) -> bool:
    """Two claws deal the same damage, and what follows an "or" is not the next step of "1d4/1d4"."""
    if len(blows) != len(damages):
        return False
    for blow, before, damage in zip(blows[1:], damages, damages[1:], strict=False):
        is_same = (before.dice and before.dice[0]) == (damage.dice and damage.dice[0])
        if blow.joint == "again" and blow.name and not is_same:
            return False
        if blow.joint == "or" and damage.joint == "/" and is_same:
            return False
    return True


def listed_attacks(name: str, text: str, doubts: list[str]) -> Routine:
    """From a terse line under Attacks: "2 claws +5 (1d8)", or "Pincer (×2)" and "+3, 1d8". Empty for a sentence."""
    dice = next((one for one in DAMAGE.finditer(text[:200]) if one[2] != "20"), None)
    if not dice or _WORDY.search(text[: dice.start()]) or _LASTING.match(text, dice.end()):
        return Routine()
    if not name:
        return weapons(re.sub(r"\(([+-][0-9]+)(?: to hit)?, ", r"\1 (", _bare_count(text)), doubts, is_labelled=False)
    called, times = named(_bare_count(name).lower())
    routine = Routine(to_hit=clauses(text[: dice.start()] + "x")[0].to_hit)
    count = re.match(r"([2-9]) ?(?:[×x]|attacks)|.*?(?<!\w)[×x] ?([2-9])\b", text)
    times = int(count[1] or count[2]) if count else times
    routine.add(called, times, Clause(text, dice=dice), doubts)
    return routine


def _bare_count(text: str) -> str:
    """ "Claw (×2)" as "2 × Claw"."""
    return re.sub(r"^([^()]{1,40}) \((?:[×x] ?)?([2-9])(?: ?[×x]| attacks)?\)", r"\2 × \1", text)


def attack_in_sentence(name: str, text: str, is_listed: bool, doubts: list[str]) -> MonsterAttack | None:
    """From "Reed" and "It makes a melee attack (1d8 damage)". `is_listed` if it stands under Attacks or Actions."""
    for match in DAMAGE.finditer(text[:2_000]):
        if _ROLL_TO_HIT.search(text[: match.end()][-30:]):
            continue
        before, after = text[: match.start()], text[match.end() :]
        deals = _DEALT.match(after) or re.search(r"\b(?:damage|dmg):? \(?$", before, re.I)
        is_bracketed = before.endswith("(") and after.startswith((")", ",", " +", " plus"))
        says_attack = re.search(r"\b(?:attacks?|to hit|bites|strikes|claws)\b", before[-150:], re.I)
        if (deals or is_bracketed) and (says_attack or is_listed) and not name.lower().startswith("critical"):
            makes, means = _MAKES.search(before), _WITH.search(before + "(" if before.endswith(" ") else before)
            if not name and not means and not re.search(r"\battacks? (?:for|dealing|doing) $", before, re.I):
                return None
            called, times = named(re.sub(r"\(.*", "", name).lower() if name else means[2] if means else "")
            count = (makes[1] if makes else means[1] if means and not name else "") or ""
            times = int(count) if count.isdecimal() else COUNTS.get(count.strip().lower(), times)
            routine = Routine()
            routine.add(called, times, replace(clauses(text[match.start() :][:40])[0], dice=match), doubts)
            return next(within_limits(routine.attacks, doubts), None)
    return None


def repeated(attacks: Sequence[MonsterAttack], routine: str, doubts: list[str]) -> list[MonsterAttack]:
    """As often as "It makes two claw attacks" or "one with its bite and two with its claws" says."""
    counts = [(COUNTS[found[1].lower()], _stems(found[2])) for found in _SO_OFTEN.finditer(routine[:2_000])]
    times = [next((count for count, stems in counts if _is_meant(one, stems, attacks)), 0) for one in attacks]
    if bare := re.match(r"([2-9]) attacks\b", routine):
        counts = counts or [(int(bare[1]), set())]
    if counts and attacks and not any(times):
        # "It makes two attacks, using Club or Sling" leaves the choice open.
        times = [counts[0][0] * (not attacks[1:] or bool(_stems(one.name) & _stems(routine))) for one in attacks]
    if routine and attacks and not any(times):
        doubts.append("has a Multiattack that names none of its weapons, so each strikes once.")
    return [
        replace(one, times=min(count, _DICE_LIMIT // one.dice)) if count else one
        for one, count in zip(attacks, times, strict=True)
    ]


def _is_meant(attack: MonsterAttack, stems: set[str], attacks: Sequence[MonsterAttack]) -> bool:
    """Beside a Chain, "two Chain attacks" are none with its Burning Chain."""
    own = _stems(attack.name)
    rivals = (other for one in attacks if (other := _stems(one.name)) and other < own)
    return bool(own & stems) and not any(own & stems == other for other in rivals)


def within_limits(attacks: list[MonsterAttack], doubts: list[str] | None) -> Iterator[MonsterAttack]:
    """With nowhere to note a doubt, an attack past a limit raises `BadInput`."""
    for attack in attacks:
        dice = attack.times * attack.dice
        if not dice or not 2 <= attack.sides <= 100:
            trouble = "needs at least one die, of 2 to 100 sides"
        elif dice > _DICE_LIMIT or abs(attack.bonus) > _BONUS_LIMIT:
            trouble = f"may have at most {_DICE_LIMIT} dice and a bonus of {_BONUS_LIMIT}"
        else:
            yield attack
            continue
        if doubts is None:
            raise BadInput(f"its {quoted(attack.name)} {trouble}.")
        doubts.append(f"comes without its {quoted(attack.name)}, since a weapon {trouble}.")


def _is_alike(one: MonsterAttack, other: MonsterAttack) -> bool:
    return (one.dice, one.sides, one.bonus) == (other.dice, other.sides, other.bonus)


def _stems(words: str) -> set[str]:
    found = re.findall(r"[^\W\d]{3,}", folded(words))
    return {re.sub(r"ves$", "f", word).removesuffix("s").removesuffix("e") for word in found}


def _attack(name: str, times: int, dice: re.Match[str]) -> MonsterAttack:
    bonus = int(dice[4] + dice[5]) if dice[5] else 0
    return MonsterAttack(name or _UNNAMED, times, int(dice[1] or 1) + dice[3].count("+"), int(dice[2]), bonus)


def left_over(written: str, what: str = "dice") -> str:
    return f"has the {what} {quoted(written)}, which went to none of its weapons."
