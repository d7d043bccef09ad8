"""The recogniser of monsters. A monster is its whole section: a name, numbers, a description and abilities."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from panfire.model.core.errors import BadInput
from panfire.model.core.monster import Monster
from panfire.model.core.names import writable
from panfire.model.core.records import TEXT_LIMIT
from panfire.model.core.words import folded
from panfire.model.exchange.documents.abilities import described
from panfire.model.exchange.documents.asides import Aside, asides
from panfire.model.exchange.documents.checks import doubts_about
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.inline import WHOLE_NOTE
from panfire.model.exchange.documents.labels import part_named
from panfire.model.exchange.documents.lookalikes import is_players
from panfire.model.exchange.documents.monster_bounds import end_of, shared_with
from panfire.model.exchange.documents.monster_names import MANY, Section, bare_name, brought_on, named_section
from panfire.model.exchange.documents.monster_text import MonsterText, monster_text
from panfire.model.exchange.documents.outline import Block, Fence, Fields, Grid, ItemList
from panfire.model.exchange.documents.passages import passages
from panfire.model.exchange.documents.remarks import unwrapped
from panfire.model.exchange.documents.repeats import drop_repeated_front_matter, drop_summaries
from panfire.model.exchange.documents.stat_blocks import MAY_BE_VITAL, VITAL, StatBlock, stat_blocks
from panfire.model.exchange.documents.strays import take_strays
from panfire.model.exchange.documents.tables import fitting_lists
from panfire.model.exchange.findings import NameDoubt, quoted
from panfire.model.exchange.markers import mark
from panfire.model.exchange.stat_line import read_stats
from panfire.model.exchange.titles import Caption

UNARMED = "has no damage dice."
_NEAR = 12  # lines


def monsters(claims: Claims) -> None:
    blocks = claims.outline.blocks
    has_code = any(isinstance(one, Fields | Fence) for one in blocks)
    if not has_code and not any(MAY_BE_VITAL.search(line.text) for one in blocks for line in one.lines):
        return
    text, title = monster_text(claims)
    found = stat_blocks([line._replace(text="") if at in text.ready else line for at, line in enumerate(text.lines)])
    every = sorted([*text.stats, *found], key=lambda one: one.start)
    text.stats = stats = [one for one in every if not _is_doubtful_sheet(claims, text, one)]
    claims.explained.update(drop_repeated_front_matter(text, title))
    drop_summaries(text)
    crowds = Counter(text.heading_over(one.start) for one in stats)
    sections: list[Section] = []
    for one in stats:
        floor = sections[-1].stats.end + 1 if sections else 0
        is_alone = crowds[text.heading_over(one.start)] == 1
        sections.append(named_section(text, one, floor, is_alone, title if len(stats) == 1 else ""))
    if claims.is_one_monster and len(sections) == 1:
        sections[0].start, sections[0].level = 0, 0
    for section, limit in zip(sections, [*(one.start for one in sections[1:]), len(text.lines)], strict=False):
        section.end = end_of(text, section, limit)
    for home, group in groupby(sections, key=lambda section: text.blocks[section.stats.start]):
        members = list(group)
        if isinstance(home, Grid) and members[1:] and members[0].stats.start in text.ready:
            _add_roster(claims, text, home, members)
        else:
            for section in members:
                _add(claims, text, section, shared_with(text, section))
    for aside in asides(claims) if claims.source.wants_monsters else ():
        _add_aside(claims, aside)


def _is_doubtful_sheet(claims: Claims, text: MonsterText, stats: StatBlock) -> bool:
    """With only a guess for its hit points, a player's character or an example is left alone."""
    if "life" not in stats.keys or stats.keys & {"hd", "hp"}:
        return False
    heading = text.heading_over(stats.start)
    titles = f"{claims.source.name} {'' if heading is None else text.lines[heading].text}"
    return is_players(titles, text.lines[max(stats.start - _NEAR, 0) : stats.end + _NEAR])


def _add_roster(claims: Claims, text: MonsterText, grid: Grid, members: Sequence[Section]) -> None:
    """Columns such as Giant and Huge, under the heading "Ant", are kinds of ant, and the section is about each."""
    first, last = members[0].stats, members[-1].stats
    heading, shared = text.heading_over(first.start), list[Caption]()
    kind = re.split(r"[,(]", text.lines[heading].text)[0].strip("* ") if heading is not None else ""
    if heading is not None and first.line == last.line and not MANY.search(kind):
        below = takewhile(lambda line: not line.heading, text.lines[last.end + 1 : text.next_stats(last.end)])
        shared = [line for line in (*text.lines[heading + 1 : first.start], *below) if line.line != first.line]
        for section in members:
            says_kind = f" {folded(kind)}" in f" {folded(section.name)}"
            section.name = section.name if says_kind else f"{kind}, {section.name}"
    ids = []
    for section in members:
        own = takewhile(text.ready.__contains__, range(section.stats.end, text.next_stats(section.stats.end)))
        section.start, section.end, section.level = section.stats.start, max(own) + 1, None
        ids.append(_add(claims, text, section, shared, is_one_of_many=True))
    claims.claim([*grid.numbers, *(line.line for line in shared if line.text)], ids if all(ids) else ())


def _own_lines(claims: Claims, text: MonsterText, section: Section) -> list[tuple[int, Caption]]:
    """With their indexes, and with a link in place of each table."""
    own: list[tuple[int, Caption]] = []
    linked: set[Block] = set()
    for at in range(section.start, section.end):
        line, block = text.lines[at], text.blocks[at]
        if not line.text or block.line not in claims.tables_at:
            own.append((at, line))
        elif block not in linked:
            own += [(at, Caption(0, f"[[{writable(name)}]]")) for name in claims.tables_at[block.line]]
            linked.add(block)
    return own


def _add(
    claims: Claims, text: MonsterText, section: Section, shared: Iterable[Caption], is_one_of_many: bool = False
) -> str:
    """Gives its id, or an empty string if it cannot be converted. `shared` is about its whole kind."""
    claims.source.progress.check()
    source, stats, home = claims.source, section.stats, text.blocks[section.stats.start]
    blocks = dict.fromkeys(text.blocks[at] for at in range(section.start, section.end) if text.lines[at].text)
    if section.level is not None:
        fitting_lists(claims, [block for block in blocks if block is not home])
    own = _own_lines(claims, text, section)
    numbers = {
        line.line for at, line in own if (line.text or at in text.labels) and not (at == section.start and line.heading)
    }
    for block in blocks:
        if isinstance(block, Grid | Fields) and block.line not in claims.tables_at and not is_one_of_many:
            numbers.update(block.numbers)
    introduced = brought_on(section.name)
    name = introduced or bare_name(section.name)
    place = next((line.line for line in text.lines[stats.start : stats.end + 1] if VITAL.search(line.text)), stats.line)
    own = [(at, line._replace(text=line.text.replace(WHOLE_NOTE, ""))) for at, line in own]
    shared = list(shared)
    original = re.sub(r"\n{3,}", "\n\n", "\n".join(line.text for line in [*(line for _, line in own), *shared]))
    doubts: list[str] = list(_doubts_of_name(section, bool(introduced)))
    before = [line for at, line in own if at < stats.start and at != section.name_at]
    within = [line for at, line in own if stats.start <= at <= stats.end]
    after = [line for at, line in own if at > stats.end]
    if is_players("", (*before, *within, *after[:_NEAR])):
        doubts.append("may be a player's character, and no monster.")
    opened = part_named(mark(within[-1]).text) if within else None
    above = passages(before, text.leads, name, False)
    below = passages(after, text.leads, name, True, opened or "main")
    strays = take_strays(stats.stats, (below, above))
    within += [Caption(0, stray) for stray in strays]
    written = ", ".join([stats.stats, *strays])
    try:
        if len(original) > TEXT_LIMIT // 2:
            raise BadInput(f"its text may have at most {TEXT_LIMIT // 2:,} characters.")
        read, lone_ac = read_stats(name, written, original.strip(), doubts)
    except BadInput as error:
        claims.fail(source.refusal(place, f"{quoted(name)} cannot be converted: {error}"), numbers)
        claims.lost_monsters += 1
        return ""
    monster = described(read, above, within, [*below, *passages(shared, text.leads, name, True)], doubts)
    # An effect that an ability explains is no longer among its abilities, but its dice are accounted for.
    whole = replace(monster, abilities=monster.abilities + read.abilities)
    texts = unwrapped(within), [line.text for line in (*before, *after, *shared)]
    doubts += doubts_about(whole, lone_ac, written, *texts, tuple(doubts))
    markup = "" if is_one_of_many or shared else claims.written({own[0][1].line, *numbers})
    id = _found(claims, place, monster, lone_ac, doubts, markup)
    is_listed = isinstance(home, ItemList) and home.listing.numbered and home.listing.rows[1:]
    if source.wants_monsters and is_listed and place == home.line:
        source.warn(place, "these stat lines became NPCs. For a table, put a die in a title above them.")
    claims.claim(numbers, [] if is_one_of_many else [id])
    claims.claim(line.line for line in shared if line.text)
    return id


def _doubts_of_name(section: Section, is_introduced: bool) -> Iterator[NameDoubt]:
    if not section.name:
        yield NameDoubt("has no name. Put one before its stats, or on the line above.")
    if is_introduced:
        yield NameDoubt(f"takes its name from {quoted(section.name)}.")
    if section.rival:
        yield NameDoubt(f"may rather be called {quoted(section.rival)}, which stands above that.")


def _add_aside(claims: Claims, aside: Aside) -> None:
    """Its line stays on the page, being about more than the monster."""
    source, name = claims.source, bare_name(aside.name)
    claims.explained.add(aside.line)
    if not aside.stats:
        source.warn(aside.line, "these look like a monster's numbers, but gave no NPC. Put them on their own line.")
        return
    doubts: list[str] = []
    if aside.is_guessed:
        doubts.append(NameDoubt("was named by the words before its numbers, which may be wrong."))
    try:
        read, lone_ac = read_stats(name, aside.stats, f"{aside.name}: {aside.stats}", doubts)
    except BadInput as error:
        claims.failures.append(source.refusal(aside.line, f"{quoted(name)} cannot be converted: {error}"))
        return
    monster = described(read, (), [Caption(aside.line, aside.stats)], (), doubts)
    doubts += doubts_about(monster, lone_ac, aside.stats, [aside.stats], (), tuple(doubts))
    _found(claims, aside.line, monster, lone_ac, doubts)


def _found(
    claims: Claims, line: int, monster: Monster, lone_ac: int | None, doubts: Iterable[str], written: str = ""
) -> str:
    source, claims.has_monsters = claims.source, True
    doubts, before = tuple(dict.fromkeys(doubts)), len(source.findings.warnings)
    if source.wants_monsters:
        for doubt in doubts:
            source.warn(line, f"{quoted(monster.name)} {doubt}")
        if not monster.attacks:
            source.warn(line, f"no damage dice were found for {quoted(monster.name)}.")
    doubts += () if monster.attacks else (UNARMED,)
    warnings = tuple(source.findings.warnings[before:])
    source.add_monster(line, monster, lone_ac, written=written, doubts=doubts, warnings=warnings)
    return source.findings.monsters[-1].id
