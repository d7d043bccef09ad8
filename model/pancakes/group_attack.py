"""A group's attacks, one after another by the single attack's rule, as one roll and one log entry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from panfire.model.core.character import CharacterId
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.core.log import LogLine, dim, good, line, line_text, strong
from panfire.model.core.records import Line, Record
from panfire.model.core.together import GroupAttack, Pairing, paired
from panfire.model.core.words import counted, listed
from panfire.model.core.working import Term, added
from panfire.model.core.world import World
from panfire.model.pancakes import turns
from panfire.model.pancakes.attack import Attack, AttackResult, last_target
from panfire.model.pancakes.harm import Effect, Harmful
from panfire.model.pancakes.play import Play, Result, Side, called_out
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance

_Ruling = Literal["", "hit", "miss"]


class _Aside(Record):
    """What the GM says of one attacker's blow."""

    who: CharacterId
    ruling: _Ruling = ""  # on a tie, in place of the group's
    story: Line = ""  # of a Flub or a Kick


@dataclass(frozen=True, kw_only=True)
class JointAttackResult(Result):
    blows: tuple[AttackResult, ...]
    effects: tuple[Effect, ...]  # one for each who is hit, of all the blows together

    @property
    def working(self) -> str:
        """What every attacker adds: "Aim 3 + Soldier 1 + 9mm Pistol WM 2"."""
        first, others = self.blows[0], self.blows[1:]
        common = [term for term in first.attack.terms if all(term in one.attack.terms for one in others)]
        named = [Term(f"{first.weapon.label} WM", term.value) if term.name == "WM" else term for term in common]
        return added(named if all(one.weapon == first.weapon for one in others) else common).removeprefix("+ ")


class JointAttack(GroupAttack, Harmful):
    kind: ClassVar[str] = "joint_attack"
    narrated_as: ClassVar[str] = Attack.kind

    # Of those who depart from their habit.
    attacks: tuple[Stance, ...] = ()
    defences: tuple[Stance, ...] = ()
    ruling: _Ruling = ""  # on every tie
    asides: tuple[_Aside, ...] = ()

    @classmethod
    def usual(cls, world: World, attackers: Sequence[Sheet], likely: Sequence[str]) -> Self:
        """Aimed as the group last was, at those who still stand. The first time, spread over the `likely` targets."""
        ids, present = [one.id for one in attackers], {sheet.id for sheet in turns.in_play(world)}
        aims = [last_target(world, one) for one in attackers]
        standing = [id for id in dict.fromkeys(aims) if id in present and id not in ids]
        earlier = {one.habits.target for one in attackers} - {""}
        spread = len(earlier) != 1
        if set(aims) == set(standing):
            pairs = tuple(Pairing(attacker=one, target=aim) for one, aim in zip(ids, aims, strict=True))
        else:
            pairs = paired(ids, standing or (likely if spread else likely[:1]))
        return cls(pairs=pairs, spread=spread and (bool(earlier) or len(likely) > 1))

    def with_pairs(self, pairs: Sequence[Pairing]) -> Self:
        kept = {pair.attacker for pair in pairs if pair in self.pairs}
        asides = tuple(one if one.who in kept else one.but(ruling="") for one in self.asides)
        return super().with_pairs(pairs).but(asides=asides)

    def with_attack(self, stance: Stance) -> Self:
        """For the whole group."""
        return self.but(attacks=tuple(stance.but(who=id) for id in self.who_acts()))

    def with_defence(self, stance: Stance) -> Self:
        return self.but(defences=(*(other for other in self.defences if other.who != stance.who), stance))

    def aside(self, id: str) -> _Aside:
        return next((one for one in self.asides if one.who == id), None) or _Aside(who=id)

    def with_aside(self, id: str, **said: object) -> Self:
        return self.but(asides=(*(one for one in self.asides if one.who != id), self.aside(id).but(**said)))

    def with_ruling(self, ruling: _Ruling) -> Self:
        return self.but(ruling=ruling, asides=tuple(one.but(ruling="") for one in self.asides))

    def single(self, world: World, pair: Pairing) -> Attack:
        attack = next((one for one in self.attacks if one.who == pair.attacker), None)
        defence = next((one for one in self.defences if one.who == pair.target), None)
        return Attack(
            attacker=attack or Stance.usual(world.get(Sheet, pair.attacker), "attack"),
            defender=defence or Stance.usual(world.get(Sheet, pair.target), "defence"),
            ruling=self.aside(pair.attacker).ruling or self.ruling,
            mercies=self.mercies,
        )

    def resolve(self, world: World, throw: Throw) -> JointAttackResult:
        title, play, blows = self.title(world), Play(world, throw, self), []
        if len(set(self.who_acts())) < len(self.pairs):
            raise NotAllowed("Nobody can attack twice in one group attack.")
        for pair in self.pairs:
            blows.append(self.single(play.edit, pair).strike(play, f"{pair.attacker}."))
            play.next_blow()
        result = JointAttackResult(blows=tuple(blows), effects=_summed(blows))
        if not play.complete:
            return play.waiting(result)
        verb = "attack" if len(blows) > 1 else "attacks"
        lines = self._lines(line(strong(title), f" {verb}: "), result)
        return play.done(result, f"{title} {verb}", lines, _public(world, blows), self, about=())

    def _lines(self, opening: LogLine, result: JointAttackResult) -> list[LogLine]:
        hits = sum(bool(blow.hit) for blow in result.blows)
        shouts = [span for blow in result.blows for span in called_out(_sides(blow))]
        tally = good(counted(hits, "hit")) if hits else "no hits"
        lines = [line(*opening, tally, "." if shouts else "", *shouts)]
        lines += [effect.line for effect in result.effects]
        lines.append(line(dim(_working(result.blows))))
        for blow in result.blows:
            attacker = blow.attack.sheet
            if blow.criticals and (story := self.aside(attacker.id).story.strip()):
                lines.append(line(f"{attacker.label} against {blow.victim.label}: {story}"))
        return lines


def _sides(blow: AttackResult) -> list[Side]:
    return [blow.attack, blow.defence] if blow.defence else [blow.attack]


def _working(blows: Sequence[AttackResult]) -> str:
    """ "At Mara: 9 to 15, 13 to 12 for 14 · At Bo: Flub to 3"."""
    told: dict[str, list[str]] = {}
    for blow in blows:
        text = " to ".join(side.shown for side in _sides(blow))
        if blow.tied:
            text += f" ruled a {'hit' if blow.hit else 'miss'}"
        if blow.damage and blow.effect:
            thrown = blow.damage.thrown
            text += f" for {blow.effect.amount} ({thrown.text})" if thrown.called else f" for {blow.effect.amount}"
        told.setdefault(blow.victim.label, []).append(text)
    return " · ".join(f"At {name}: {', '.join(texts)}" for name, texts in told.items())


def _summed(blows: Sequence[AttackResult]) -> tuple[Effect, ...]:
    sums: dict[str, Effect] = {}
    for effect in (blow.effect for blow in blows if blow.effect):
        earlier = sums.get(effect.before.id)
        if earlier is None:
            sums[effect.before.id] = effect
            continue
        fatal = earlier if earlier.may_kill else effect
        sums[effect.before.id] = replace(
            fatal,
            before=earlier.before,
            after=effect.after,
            amount=earlier.amount + effect.amount,
            condition=effect.condition,
            may_maim=earlier.may_maim or effect.may_maim,
        )
    return tuple(sums.values())


def _public(world: World, blows: Sequence[AttackResult]) -> str:
    """As if the hidden had no part in it."""
    hidden = world.one(Fight).hidden_ids
    seen = [blow for blow in blows if hidden.isdisjoint((blow.attack.sheet.id, blow.victim.id))]
    if len(seen) < 2:
        return seen[0].public if seen else ""
    name = turns.band_name(world, [blow.attack.sheet for blow in seen], for_players=True)
    dealt = [f"{effect.before.public_label} for {effect.amount}" for effect in _summed(seen)]
    deed = f"hit {listed(dealt)}" if dealt else "all miss"
    return f"{name} {deed}." + "".join(line_text(called_out(_sides(blow), for_players=True)) for blow in seen)
