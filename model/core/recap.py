"""What happened last time, gathered from a session's log."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from panfire.model.core.character import Character
from panfire.model.core.log import LogEntry, Logged, LogLine, line_text
from panfire.model.core.system import AnySystem
from panfire.model.core.words import listed
from panfire.model.core.world import World

# The log's own words are read, so that a session from any release has a recap.
_FIGHT_BEGINS = re.compile(r"A fight begins(?:: (?P<name>.*)| with (?P<foes>.*))?\.|(?P<more>.*) joins? the fight\.")
_FIGHT_ENDS = re.compile(r"The fight ends after (.*)\.")
_SESSION_ENDS = re.compile(r"Session [0-9]+ ends")
_GAINS = re.compile(
    r"(?:gains(?! nothing| the injury| the Wound)|learns|reaches level|gets the loot|gets .* from the loot)\b"
)
_CHANGE = re.compile(r"([0-9]{1,9}) → ([0-9]{1,9})$")
_BETWEEN_CLAUSES = re.compile(r"; (?![^()]*\))")
_FOES_NAMED = 3


class Recap(NamedTuple):
    fights: list[str]
    gains: list[str]
    harm: list[str]  # what the party still carries
    notes: list[str]
    last_word: str


def recap(world: World, system: AnySystem, log: Iterable[Logged]) -> Recap:
    """From one session's entries, newest first. Where its ending has no last word, its last note is that."""
    entries = [logged.entry for logged in log if not logged.struck and logged.entry.lines][::-1]
    notes = [entry.text for entry in entries if entry.kind == "note"]
    told = [entry for entry in entries if entry.kind != "note"]
    ending = next((entry.lines[1:] for entry in reversed(told) if _SESSION_ENDS.match(entry.text)), ())
    narrated = [_text(spans) for spans in ending if [span.tone for span in spans] == ["plain"]]
    gains = [_gain(spans) for entry in told if _gain(entry.lines[0]) for spans in entry.lines]
    gains += [_only(spans, _is_no_loss) for spans in ending if _is_advancement(spans)]
    last_word = narrated[-1] if narrated else notes.pop() if notes else ""
    friends = tuple(one.label for one in world.travellers(Character))
    return Recap(_fights(told, friends), list(filter(None, gains)), harm_carried(world, system), notes, last_word)


def _text(spans: LogLine) -> str:
    return line_text(spans).removesuffix(".") if len(spans) > 1 else line_text(spans)


def _gain(spans: LogLine) -> str:
    """Empty if the line tells of none."""
    if [span.tone for span in spans[:2]] != ["strong", "plain"]:
        return ""
    if spans[1].text.startswith(": "):
        return _only(spans, _GAINS.match)
    return _text(spans) if _GAINS.match(spans[1].text.lstrip()) else ""


def _only(spans: LogLine, is_wanted: Callable[[str], object]) -> str:
    """Some clauses of a line such as "Ash: loses Rope; gains Lantern."."""
    who = spans[0].text
    clauses = list(filter(is_wanted, _BETWEEN_CLAUSES.split(_text(spans).removeprefix(f"{who}: "))))
    return f"{who}: {'; '.join(clauses)}" if clauses else ""


def _is_no_loss(clause: str) -> bool:
    change = _CHANGE.search(clause)
    return not change or int(change[2]) >= int(change[1])


def _is_advancement(spans: LogLine) -> bool:
    return [span.tone for span in spans] == ["strong", "plain"] and spans[1].text != ": no change."


def _fights(entries: Sequence[LogEntry], friends: tuple[str, ...]) -> list[str]:
    fights, name, foes, running = [], "", list[str](), False
    for first in (entry.text.partition("\n")[0] for entry in entries):
        if begun := _FIGHT_BEGINS.fullmatch(first):
            running = True
            name = name or begun["name"] or ""
            came = begun["foes"] or begun["more"]
            if came and not _names_a_friend(came, friends):
                foes.append(came)
        elif ended := _FIGHT_ENDS.fullmatch(first):
            fights.append(f"{_title(name, foes)} ({ended[1]})")
            name, foes, running = "", [], False
    return [*fights, f"{_title(name, foes)} (not finished)"] if running else fights


def _names_a_friend(came: str, friends: tuple[str, ...]) -> bool:
    return any(came == friend or came.startswith((f"{friend}, ", f"{friend} and ")) for friend in friends)


def _title(name: str, foes: Sequence[str]) -> str:
    """A fight with no name of its own goes by those who came."""
    first = [*foes[:_FOES_NAMED], *["others"] * (len(foes) > _FOES_NAMED)]
    return name or (f"With {listed(first)}" if foes else "A fight")


def harm_carried(world: World, system: AnySystem) -> list[str]:
    harmed = []
    for member in world.party(Character):
        gauge = system.gauge(world, member)
        words = [f"{gauge.current} of {gauge.maximum}"] if gauge.current < gauge.maximum else []
        words += [badge.text for badge in system.badges(world, member) if badge.tone in ("bad", "warning")]
        if words:
            harmed.append(f"{member.label} ({', '.join(words)})")
    return harmed
