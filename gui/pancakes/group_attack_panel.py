"""A group's attack: one row an attacker, and what it all comes to."""

from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.group_panel import GroupPanel
from panfire.gui.pancakes.roll_panel import RollPanel, face_tone, hit_points_line, with_new_dice
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core import together
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import Tone, dim, line
from panfire.model.core.together import Pairing
from panfire.model.core.words import counted, percent, signed
from panfire.model.core.working import added
from panfire.model.pancakes.attack import Attack, AttackResult
from panfire.model.pancakes.group_attack import JointAttack, JointAttackResult
from panfire.model.pancakes.play import Side
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance

_TIES = "group ties"  # the key of the draft that remembers how they were last ruled


class JointAttackPanel(RollPanel[JointAttack, JointAttackResult], GroupPanel[JointAttack, JointAttackResult]):
    title = "Group attack"
    action_type = JointAttack
    stands_in_for = Attack

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._unfolded = False
        self._defender = ""  # whose stance the unfolded choices show

    def start(self) -> JointAttack:
        world, system = self.campaign, self.desk.system
        attackers = [world.get(Sheet, one.id) for one in together.attackers(world, system)]
        if not attackers:
            raise NotAllowed("No group has the turn.")
        likely = together.likely_targets(world, system, attackers[0].id)
        # Half of all groups' attacks have a tie, so the last ruling is proposed again.
        ruling = self.drafts.read(_TIES) or "miss"
        return JointAttack.usual(world, attackers, [one.id for one in likely]).but(ruling=ruling)

    def still_standing(self, action: JointAttack) -> JointAttack:
        """A reopened roll keeps its rows, whatever has become of the attackers since."""
        return action if action.reopens else super().still_standing(action)

    def applied(self, action: JointAttack, outcome: JointAttackResult) -> None:
        self.drafts.keep(_TIES, "hit" if action.ruling == "hit" else "")

    def single(self, pair: Pairing) -> Attack:
        return self.action.single(self.campaign, pair).but(ruling="")

    def draw_action(self, ui: Box, action: JointAttack, outcome: JointAttackResult) -> None:
        card = ui.card(look="result", gap=4)
        heading = self.draw_heading(card, action, outcome.working)
        hint = "Change the group’s Trait, Skill, weapon or modifier, or a defence"
        heading.chip("Change", self._unfolded, partial(setattr, self, "_unfolded"), hint=hint)
        if self._unfolded:
            self._draw_choices(card.row("choices"), outcome)
        rows = list(zip(action.pairs, outcome.blows, strict=True))
        shown = self.pager.shown(card, rows, lambda row: row[1].lacks_dice)
        grid = card.grid((0, 0, 0, 0, 0, 1, 0), gap=6, row_gap=1)
        damage = "Damage" if any(blow.damage for _, blow in shown) else ""
        for title in ("Who", "Target", "Attack", "Defence", "" if action.faces else "To hit", damage, ""):
            grid.label(title, "small", "dim")
        for pair, blow in shown:
            self._draw_blow(grid, action, pair, blow, outcome)
            self.draw_conditions(grid, pair)
        for trail in (
            f"{blow.attack.sheet.label}. {roll.trail}" for _, blow in shown for roll in blow.rolls if roll.trail
        ):
            card.note(trail)
        self._draw_sums(card, action, outcome)
        ui.space()

    def _draw_choices(self, row: Box, outcome: JointAttackResult) -> None:
        card, attack = row.card(stretch=1, look="well", gap=4), outcome.blows[0].attack
        card.label("Every attacker", tone="dim").setMinimumHeight(theme.px(30))
        self.draw_approach(card, "Attack", attack, self._attack)
        self.draw_weapon(card, attack, self._attack)
        card.space()
        defences = {blow.victim.id: blow.defence for blow in outcome.blows if blow.defence}
        if side := defences.get(self._defender) or next(iter(defences.values()), None):
            card = row.card(stretch=1, look="well", gap=4)
            who = card.row("who")
            who.label("Defender", tone="dim")
            names = [(id, one.sheet.label) for id, one in defences.items()]
            who.choice("Defender", names, side.sheet.id, partial(setattr, self, "_defender"), 1)
            self.draw_approach(card, "Defence", side, self._defence)
            self.draw_armor(card, side, self._defence)
            card.space()

    def _attack(self, stance: Stance) -> None:
        self.set(self.action.with_attack(stance))

    def _defence(self, stance: Stance) -> None:
        self.set(self.action.with_defence(stance))

    def _draw_blow(
        self, grid: Box, action: JointAttack, pair: Pairing, blow: AttackResult, outcome: JointAttackResult
    ) -> None:
        id, name = pair.attacker, blow.attack.sheet.label
        self.draw_pair(grid, action, pair)
        self._draw_side(grid.row(("attack", id), gap=4), blow.attack)
        cell = grid.row(("defence", id), gap=4)
        self._draw_side(cell, blow.defence) if blow.defence else cell.label("helpless", "small", "dim")
        self._draw_verdict(grid, id, blow)
        cell = grid.row(("damage", id), gap=5)
        if blow.damage and (thrown := blow.damage.thrown).handful:
            self.total(cell, thrown.handful, thrown.dice)
            working = "" if thrown.total is None else thrown.text
            label = cell.label(working, "small", "dim")
            label.setToolTip(plain.tip(working))
            label.setMinimumWidth(1)  # it gives way to the line for what happens
        if blow.criticals:
            flubbed = blow.attack.critical == "Flub"
            question = "What else?" if blow.hit else "What goes wrong?" if flubbed else "What happens?"
            story = action.aside(id).story
            field = cell.text(f"What happens in {name}'s attack", story, partial(self._tell_story, id), question)
            field.setMinimumWidth(theme.px(80))
            theme.dress(field, fit="row")
            field.setFixedHeight(theme.px(self.die_side))
        else:
            cell.space()
        commands = self.bennie_commands([offer for roll in blow.rolls for offer in outcome.offers_on(roll)])
        grid.menu("Bennie", commands, "small", name=f"Bennie for {name}", why_not="" if commands else "Roll first.")

    def _draw_side(self, cell: Box, side: Side) -> None:
        self.d10_plus(cell, side.roll.thrown.die)
        total = cell.label(side.shown or signed(side.bonus), "small", face_tone(side.face) if side.shown else "dim")
        total.setMinimumWidth(theme.px(26))
        total.setToolTip(plain.tip(side.working if side.shown else added(side.terms)))

    def _draw_verdict(self, grid: Box, id: str, blow: AttackResult) -> None:
        word = "tie" if blow.hit is None else "hit" if blow.hit else "miss"
        if blow.tied:
            rulings = [
                Command(text, partial(self._rule_one, id, ruling), checked=word == ruling)
                for ruling, text in (("hit", "This one hits"), ("miss", "This one misses"))
            ]
            grid.menu(word, rulings, "small", name=f"Ruling on {blow.attack.sheet.label}'s tie")
        elif blow.hit is None:
            grid.label(percent(blow.chance), "small", "dim").setToolTip(plain.tip("The chance to hit"))
        else:
            tone: Tone = "good" if blow.hit else "dim"
            grid.label(word, "strong" if blow.hit else "body", tone)

    def _draw_sums(self, card: Box, action: JointAttack, outcome: JointAttackResult) -> None:
        ties = sum(blow.tied for blow in outcome.blows)
        if not ties and not outcome.effects:
            return
        card.rule()
        row = card.row("sums", gap=6)
        row.must_be_seen = True
        sums = [span for effect in outcome.effects for span in (dim("\u2003 "), *hit_points_line(effect))]
        row.spans(line(*sums[1:]), stretch=1)
        if ties:
            row.label(counted(ties, "tie"), "small", "dim")
            row.chip("Ties hit", action.ruling == "hit", lambda _: self._rule(action.with_ruling("hit")))
            row.chip("Ties miss", action.ruling == "miss", lambda _: self._rule(action.with_ruling("miss")))
        for effect in outcome.effects:
            self.draw_mercy(card, effect, named=True)

    def _tell_story(self, id: str, story: str) -> None:
        self.set(self.action.with_aside(id, story=story))

    def _rule_one(self, id: str, ruling: str) -> None:
        self._rule(self.action.with_aside(id, ruling=ruling))

    def _rule(self, ruled: JointAttack) -> None:
        """Where the program rolls, the damage that a ruling calls for falls at once."""
        self.decide(with_new_dice(self.desk, self.action, ruled))
