"""The row above the party: the time, turns and rests, and the scene's dangers. A question opens a line under it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.peril import time_page
from panfire.gui.peril.time_page import RESTS, Question
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.fight import Danger
from panfire.model.core.records import toggled
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import sort_key
from panfire.model.core.world import Chronicle
from panfire.model.peril import edits, light, meals, passing, perils, turns
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import TURNS_A_DAY, Scene, Turns

_AID = "Panfire’s aid"
_GAP = 6
_CHIP_LETTERS = 24
# In pixels: what a chip takes beside its words, its icon, and the card's margins with New scene and a menu of the rest.
_CHIP, _ICON, _BESIDE_CHIPS = 28, 20, 165


def draw_strip(desk: Desk, column: Box, more: Sequence[Command | None]) -> None:
    """Each form that shows it has its own."""
    form = column.form
    strip = next((one for one in form.findChildren(_Strip) if one.host_form is form), None)
    column.add(strip or _Strip(desk, form, more))


def _chip_width(danger: Danger) -> int:
    words = QFontMetrics(theme.font("small")).horizontalAdvance(f"✓ {plain.opening(danger.name, _CHIP_LETTERS)}")
    return words + theme.px(_CHIP + (_ICON if danger.secret else 0))


class _Strip(DeskForm):
    def __init__(self, desk: Desk, host_form: QWidget, more: Sequence[Command | None]) -> None:
        super().__init__(desk)
        self.host_form = host_form
        self._more = more
        self._question = Question.of(desk)
        self._question.asked.connect(self._take_question)
        # It shows as many dangers as fit, so they must not decide its width.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()  # the other tab's may have had answers since

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def event(self, event: QEvent) -> bool:
        asks_to_leave = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._question.topic
        if not asks_to_leave or event.type() == QEvent.Type.KeyRelease:
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._close()
        return True

    def _take_question(self) -> None:
        self.refresh()
        if self.isVisible() and self._question.topic:
            self.focus("answer")

    def _close(self) -> None:
        self._question.topic = ""
        self._question.asked.emit()
        self.setFocus()

    def draw(self, ui: Box) -> None:
        card = ui.card(gap=_GAP)
        card.arrangement.setContentsMargins(12, 6, 8, 6)
        row = card.row("time", gap=_GAP)
        taken = sum(max(one.sizeHint().width(), one.minimumWidth()) + _GAP for one in self._draw_time(row))
        row.space()
        dangers, room = self._dangers(), self.width() - theme.px(_BESIDE_CHIPS)
        if sum(map(_chip_width, dangers)) <= room - taken or not dangers:
            self._draw_dangers(row, dangers, room - taken)
        else:
            below = card.row("dangers", gap=_GAP)
            self._draw_dangers(below, dangers, room)
            below.space()
        if topic := self._question.topic:
            card.rule()
            line = card.row(topic, gap=_GAP)
            {"meal": self._draw_meal, "table": self._draw_table, "xp": self._draw_xp}[topic](line)
            line.button("", self._close, "quiet", icon="x", name="Close this line", hint="Close this line (Esc)")

    def _draw_time(self, row: Box) -> list[QWidget]:
        desk, turn = self.desk, time_page.turn_command(self.desk)
        hint = f"{_AID}: ten minutes for lights, conditions and clocks ({turn.shortcut}). {self._next_roll()}".strip()
        clock = row.label(turns.now(self.campaign), "heading")
        # As wide as it will be later today, so that the buttons stay under the pointer.
        clock.setMinimumWidth(
            clock.fontMetrics().horizontalAdvance(f"Day {self.campaign.one(Chronicle).day} · Turn 00")
        )
        return [
            clock,
            row.button(turn.text, turn.run, "primary", hint=hint, why_not=turn.why_not, repeats=True),
            *(
                row.button(rest.text, rest.run, hint=hint, why_not=rest.why_not)
                for rest, (_, hint) in zip(time_page.rest_commands(desk), RESTS.values(), strict=True)
            ),
            row.menu(
                "",
                [*time_page.rarer_commands(desk), None, *self._more],
                "quiet",
                icon="ellipsis",
                name="More for the party",
            ),
            *self._draw_light(row),
        ]

    def _draw_light(self, row: Box) -> list[QWidget]:
        """While the party has something that is not lit."""
        unlit = light.unlit(self.campaign)
        lines = [Command(f"{who.label}’s {who.items[at].one}", partial(self._light, who, at)) for who, at in unlit]
        if len(lines) == 1:
            name = f"Light {lines[0].text}"
            return [row.button("Light", lines[0].run, "small", name=name, hint=name)]
        return [row.menu("Light", lines, "small", name="Light a torch", hint="Light something")] if lines else []

    def _light(self, who: PerilCharacter, at: int) -> None:
        self.desk.commit(light.set_lit(self.campaign, who, at, True))

    def _next_roll(self) -> str:
        table = turns.chosen_table(self.campaign)
        return f"{table.label} is rolled at turn {self.campaign.one(Turns).next_roll}." if table else ""

    # Dangers

    def _dangers(self) -> list[Danger]:
        """By name, so that a chip stays in its place when it is clicked."""
        scene = self.campaign.one(Scene)
        by_name = {danger.name: danger for danger in (*scene.dangers, *scene.unticked)}
        return sorted(by_name.values(), key=lambda danger: sort_key(danger.name))

    def _draw_dangers(self, row: Box, dangers: Sequence[Danger], room: int) -> None:
        scene, rest = self.campaign.one(Scene), []
        for danger in dangers:
            on, text = danger in scene.dangers, plain.opening(danger.name, _CHIP_LETTERS)
            room -= _chip_width(danger)
            if room < 0:
                text = f"{danger.name} (secret)" if danger.secret else danger.name
                rest.append(Command(text, partial(self._tick, danger, not on), checked=on))
                continue
            name = f"{'Secret danger' if danger.secret else 'Danger'}: {danger.name}"
            hint = f"{name}. {'It has a Peril Die in checks.' if on else 'Tick it if it is still at hand.'}"
            row.chip(
                text, on, partial(self._tick, danger), icon="eye-off" if danger.secret else "", name=name, hint=hint
            )
        if rest:
            row.menu(f"+{len(rest)}", rest, "chip", name="More dangers", hint="More dangers")
        if dangers:
            clear = partial(self.desk.commit, perils.clear_scene())
            row.button("New scene", clear, "quiet" if scene.dangers else "small", hint="Clear the dangers")

    def _tick(self, danger: Danger, on: bool) -> None:
        self.desk.commit(perils.tick_danger(self.campaign, danger, on))

    # Questions

    def _draw_meal(self, line: Box) -> None:
        question = self._question
        resting = time_page.who_rests(self.desk, question.resting)
        offers = line.flow("eaters", 1, gap=4)
        offers.label(f"A ration each ({_AID})", "small", "dim")
        for one in resting:
            if rations := meals.rations_of(one):
                eats, name = one.id not in question.sparing, f"{one.label} eats a ration"
                offers.chip(f"{one.label} · {rations:,}", eats, partial(self._eat, one.id), name=name, id=one.id)
        if none := meals.who_has_none(resting):
            none += " It counts as a meal all the same." if question.others_fed and not question.sharing else ""
            offers.label(none, "small", "warning", wrap=len(none) > 70)
        eating = [one for one in resting if one.id not in question.sparing]
        if none and meals.spare_rations(self.campaign, eating):
            hint = "Those who have none get one from the stash, or else from whoever has the most."
            offers.chip("Share the rations", question.sharing, partial(setattr, question, "sharing"), hint=hint)
        if none or question.sparing:
            hint = "Those who eat no ration have no other meal, and so get no Defense Dice back."
            offers.chip("Let them go hungry", not question.others_fed, self._starve, hint=hint)
        why_not = passing.why_no_rest(self.campaign, resting)
        line.button("Eat and sleep", partial(self._sleep, resting), "primary", why_not=why_not, id="answer")

    def _eat(self, id: str, eats: bool) -> None:
        self._question.sparing = toggled(self._question.sparing, id, not eats)

    def _starve(self, hungry: bool) -> None:
        self._question.others_fed = not hungry

    def _sleep(self, resting: list[PerilCharacter]) -> None:
        question = self._question
        night = passing.meal_and_sleep(self.campaign, resting, question.sparing, question.others_fed, question.sharing)
        if self.desk.commit(night):
            self._close()

    def _draw_table(self, line: Box) -> None:
        world, commit = self.campaign, self.desk.commit
        tables = [(one.id, one.label) for one in world.links.directory.of_kind(RandomTable.kind)]
        chosen = turns.chosen_table(world)
        line.label("Roll")
        line.choice(
            "Table to roll as turns pass",
            [("", "No table"), *tables],
            chosen.id if chosen else "",
            lambda id: commit(turns.choose_table(world, id)),
            id="answer",
        )
        line.label("every")
        every = world.one(Turns).every
        line.number("Turns between rolls", every, lambda n: commit(turns.choose_interval(world, n)), 1, TURNS_A_DAY)
        line.label("turn" if every == 1 else "turns")
        line.note(f"{_AID}. {self._next_roll()}", stretch=1)

    def _draw_xp(self, line: Box) -> None:
        line.label("XP for each")
        line.entry("XP for each of the party", self._award, "A number, then Enter", id="answer")

    def _award(self, typed: str) -> bool:
        if given := self.desk.commit(edits.award_xp(self.campaign, self.campaign.party(PerilCharacter), typed)):
            self._close()
        return given
