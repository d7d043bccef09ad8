"""The recap that stands over the page once a session has started, until the GM closes it."""

from collections.abc import Callable, Iterator, Sequence

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.view import LiveView
from panfire.gui.widgets.box import Box
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.recap import Recap, harm_carried, recap
from panfire.model.text.parsing import parse_line
from panfire.model.text.tree import Paragraph, Words

_SHOWN = 12  # of each kind of thing
_LONGEST = 600  # characters of one note


class RecapCard(DeskForm):
    margins = (14, 10, 14, 0)

    def __init__(self, desk: Desk, session: int, close: Callable[[], object]) -> None:
        super().__init__(desk)
        self.session = session
        self._close = close
        self._last_time = recap(desk.campaign, desk.system, desk.campaign.log(limit=None, session=session))
        self._view = LiveView(desk, "Recap", tallest=120)

    def concerns(self, notice: Notice) -> bool:
        return notice.touches(Character)

    def draw(self, ui: Box) -> None:
        card = ui.card(gap=2)
        row = card.row("title")
        row.label(f"Last time, in session {self.session}", "heading")
        row.label("For you alone: it may name hidden foes", "small", "dim", stretch=1)
        row.button("", self._close, "quiet", icon="x", name="Close the recap")
        nothing = (Paragraph((Words("Nothing was written down.", "d"),)),)
        told = tuple(_told(self._last_time._replace(harm=harm_carried(self.campaign, self.desk.system))))
        self._view.show_text(told or nothing, Setting(is_past=True))
        card.add(self._view)


def _told(last_time: Recap) -> Iterator[Paragraph]:
    if last_time.last_word:
        yield Paragraph((Words("The last word: ", "b"), *parse_line(last_time.last_word[:_LONGEST])))
    for title, things in (("Fights", last_time.fights), ("Gains", last_time.gains), ("Harm now", last_time.harm)):
        if things:
            yield Paragraph((Words(f"{title}: ", "b"), Words(_joined(things))))
    for note in last_time.notes[:_SHOWN]:
        yield Paragraph((Words("Note: ", "b"), *parse_line(_joined([note]))))
    if len(last_time.notes) > _SHOWN:
        yield Paragraph((Words(f"The Journal has {len(last_time.notes) - _SHOWN:,} more.", "d"),))


def _joined(things: Sequence[str]) -> str:
    more = [f"and {len(things) - _SHOWN:,} more in the Journal"] if len(things) > _SHOWN else []
    return " · ".join([*(" ".join(thing[:_LONGEST].split()) for thing in things[:_SHOWN]), *more])
