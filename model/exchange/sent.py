"""What a sheet takes along when it goes out, and which earlier sheet to compare it with when it returns."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from panfire.model.core.character import Character
from panfire.model.core.received import Received
from panfire.model.core.records import Entity, new_id
from panfire.model.core.secrecy import public_part
from panfire.model.core.system import AnySystem
from panfire.model.core.upgrading import Upgrader
from panfire.model.core.world import World
from panfire.model.exchange.findings import Sent
from panfire.model.storage.migrations import current_format

_DIGESTS_KEPT = 20
_LEDGER_KEPT = 200


def write_sent(world: World, character: Character) -> str:
    """For a character as the file has them. It is Base64, so that a search and replace in the file leaves it alone."""
    mine = world.find(Received, character.id)
    sent = {"format": current_format(), "sheet": character.model_dump(mode="json")}
    if (theirs := _as_they_had_it(world, character.id)) and theirs.sheet:
        sent |= {"received": theirs.sheet, "received_format": theirs.format}
    if mine:
        sent |= {"side": mine.side, "turn": mine.turn, "ledger": mine.ledger}
    return b64encode(json.dumps(sent, ensure_ascii=False, separators=(",", ":")).encode()).decode("ascii")


def _second_id(character: str) -> str:
    return _digest(character, "as they had it")


def _as_they_had_it(world: World, character: str) -> Received | None:
    """The other campaign's last sheet. The latest to come may be a form, which no other campaign has ever had."""
    return world.find(Received, _second_id(character)) or world.find(Received, character)


def read_sent(system: AnySystem, text: Any) -> Sent | None:
    """None if it is damaged."""
    try:
        sent = json.loads(b64decode(text, validate=True))
        received = _sheet(system, json.loads(sent["received"]), sent["received_format"]) if "received" in sent else None
        sheet = _sheet(system, sent["sheet"], sent["format"])
        ledger = tuple(map(str, sent.get("ledger", ())))
        return Sent(sheet, received, str(sent.get("side", "")), int(sent.get("turn", 0)), ledger=ledger)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def _sheet(system: AnySystem, fields: Any, format: int) -> Character:
    if not 1 <= format <= current_format():
        raise ValueError(format)
    upgraded = Upgrader(format, current_format(), system.action_types).record(system.character_type, fields)
    sheet: Character = system.character_type.model_validate(upgraded)
    sheet.model_dump_json()
    return sheet


def _public_json(sheet: Character) -> str:
    return (public_part(sheet) or sheet).model_dump_json()


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


class Basis(NamedTuple):
    """What a returning sheet's changes are measured from."""

    sent: Character  # the last sheet that both sides had
    last: Character  # the same, or what an earlier return of the same file has made of it


class Arrival:
    """A player character in a file that is being imported."""

    def __init__(
        self, world: World, system: AnySystem, sheet: Character, sent: Sent | None, ledger: Sequence[Entity] = ()
    ) -> None:
        self._system, self._sheet, self._sent = system, sheet, sent
        self.ledger = ledger  # the file's account of what they have done, such as their standing spells
        self._is_new = world.find(Character, sheet.id) is None
        self._mine = world.find(Received, sheet.id)
        self._theirs = _as_they_had_it(world, sheet.id)
        side = self._mine.side if self._mine else ""
        self._left_from_here = sent is not None and not self._is_new and sent.side == side
        self._origin = None if sent is None else sent.sheet if self._left_from_here else sent.received
        # Sheets go out equal time and again, so a file of our own is also told by the returns before it.
        turn = sent.turn if sent and self._left_from_here else None
        self._against = _digest(self._origin and _public_json(self._origin), turn)
        self._digest = _digest(self._against, _public_json(sheet))

    @property
    def is_unedited(self) -> bool:
        """Whether this campaign wrote it, and nobody has changed it since."""
        return self._left_from_here and self._sheet == self._origin

    @property
    def is_from_another_campaign(self) -> bool:
        """Only such a file knows of spells that were cast or undone elsewhere."""
        return self._sent is not None and self._sent.in_json and not self._is_new and not self._left_from_here

    def both_had(self, record: Entity) -> bool:
        """If so, whichever side lacks it has ended it. If not, it is new to that side."""
        return any(record.id in side.ledger for side in (self._mine, self._sent) if side)

    @property
    def is_outdated(self) -> bool:
        """Whether it has been imported before, and another since."""
        return self._mine is not None and self._digest in self._mine.digests[:-1] and not self._is_the_latest

    @property
    def _is_the_latest(self) -> bool:
        return self._mine is not None and self._digest in self._mine.digests[-1:]

    def basis(self) -> Basis | None:
        """None where the two sides have no known sheet in common."""
        if self._sent is None:
            return None
        last = self._last()
        if last is None:
            return Basis(self._origin, self._origin) if self._origin else None
        # A file can be filled in afresh, where another campaign goes on from what it last sent.
        return Basis(self._sent.sheet if self._left_from_here else last, last)

    def _last(self) -> Character | None:
        is_typed_into = self._sent is not None and self._sheet != self._sent.sheet
        theirs = None if self.is_outdated else self._theirs  # an old file would have no news, and get no warning
        likeliest = (self._mine, theirs) if is_typed_into else (theirs, self._mine)
        last = next((one for one in likeliest if one and one.against == self._against), None)
        try:
            return _sheet(self._system, json.loads(last.sheet), last.format) if last else None
        except ValueError:
            return None

    def receipts(self) -> tuple[Received, Received]:
        """Of this file, and of the sheet that the other campaign is now known to have had, which may be none."""
        theirs = Received(id=_second_id(self._sheet.id), character=self._sheet.id, sheet="", format=current_format())
        if not self._left_from_here:
            left = self._sent.sheet if self._sent else self._sheet
            theirs = theirs.but(sheet=_public_json(left), against=self._against)
        elif self._theirs:
            theirs = theirs.but(sheet=self._theirs.sheet, format=self._theirs.format, against=self._theirs.against)
        return self.receipt(), theirs

    def receipt(self) -> Received:
        mine = self._mine
        ledger = dict.fromkeys([*(mine.ledger if mine else ()), *(record.id for record in self.ledger)])
        return Received(
            id=self._sheet.id,
            character=self._sheet.id,
            sheet=_public_json(self._sheet),
            format=current_format(),
            side=new_id() if self._is_new else mine.side if mine else "",
            against=self._against,
            turn=mine.turn + 1 if mine else 1,
            digests=(*(mine.digests if mine else ()), self._digest)[-_DIGESTS_KEPT:],
            ledger=tuple(ledger)[-_LEDGER_KEPT:],
        )
