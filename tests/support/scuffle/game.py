"""The views: one form that is both builder and sheet, and one panel."""

from panfire.gui.combat.panel import ActionPanel
from panfire.gui.shell.character_form import CharacterForm
from panfire.gui.shell.game import Game
from panfire.model.core import company
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight
from tests.support.scuffle.system import Scuffler, Shove


class ScufflerForm(CharacterForm):
    def draw_character(self, ui, character):
        row = self.name_row(ui)
        if character.status == "draft":
            row.button("Finish", lambda: self.desk.commit(company.enlist(self.campaign, character)), "primary")
        ui.number("Puff", character.puff, lambda puff: self.change("Puff", puff=puff), low=1)
        ui.number("Brawn", character.brawn, lambda brawn: self.change("Brawn", brawn=brawn))
        self.draw_notes(ui.row())


class ShovePanel(ActionPanel):
    title = "Shove"
    action_type = Shove

    def start(self):
        fight = self.campaign.one(Fight)
        if not fight.active:
            raise NotAllowed("Nobody has the turn.")
        return Shove(shover=fight.active, target=fight.ids[-1])

    def pick(self, id):
        self.change(target=id)

    def draw_action(self, ui, action, outcome):
        ui.label(f"Shoving {self.campaign.get(Scuffler, action.target).label}", "heading")
        throw = Throw(action.faces)
        action.resolve(self.campaign, throw)
        self.die(ui, throw.dice["shove"])


class ScuffleGame(Game):
    def builder(self, desk, id):
        return ScufflerForm(desk, id)

    sheet = builder

    def panels(self):
        return [ShovePanel]


GAME = ScuffleGame()
