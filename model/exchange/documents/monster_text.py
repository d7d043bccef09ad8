"""An outline as the lines in which monsters are looked for. Grids of stats and YAML become labelled lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from textwrap import dedent

from panfire.model.core.errors import BadInput
from panfire.model.core.words import same_name
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.clauses import DAMAGE
from panfire.model.exchange.documents.inline import ORNAMENT, words_of
from panfire.model.exchange.documents.labels import RULE, part_named
from panfire.model.exchange.documents.outline import Block, Fields, Grid, Heading
from panfire.model.exchange.documents.rosters import is_party, roster
from panfire.model.exchange.documents.stat_blocks import MAY_BE_VITAL, VITAL, StatBlock, is_stat_line
from panfire.model.exchange.documents.yaml_fields import yaml_fields
from panfire.model.exchange.documents.yaml_stats import yaml_lines
from panfire.model.exchange.markers import mark
from panfire.model.exchange.markup import tidy
from panfire.model.exchange.stat_fields import fields_in, opens_with_field
from panfire.model.exchange.titles import Caption

_YAML_SIGN = re.compile(
    r"""^[ \t\xa0]{0,8}["']?(?:ac|hp|hd|hit.?dice|hit.?points|thac[o0]|armou?r.?class|stamina|health)["']?:""",
    re.I | re.M,
)
_FIELD_HEADING = re.compile(
    r"(?!Level|Lv|Encounter)[A-Za-z0 ]{2,20}: (?:[^:]*[0-9]|[a-z])|(?:AC|HD|HP|THAC0) [0-9]|[0-9]+ \w+ ?[|,] [0-9]"
)
_ABILITY_LABEL = re.compile(r"special|abilit|trait|power|note|desc|immun|resist|vulnerab|weakness|spell", re.I)
_SCORE = re.compile(r"str(?:ength)?|dex(?:terity)?|[-+]?[0-9].*", re.I)
_ATTACK_COLUMNS = {
    "name": re.compile(r"attacks?|weapons?|name|actions?|attack (?:name|type)", re.I),
    "count": re.compile(r"#|no\.?|number|count|qty", re.I),
    "bonus": re.compile(r"to[- ]hit|hit|(?:attack |atk |hit )?(?:bonus|mod\w*)|ab|atk", re.I),
    "damage": re.compile(r"damage.*|dmg.*", re.I),
}


@dataclass
class MonsterText:
    """The unclaimed part of an outline as lines, with a blank one after each block that stands apart."""

    leads: Mapping[int, str]  # the emphasised words that open a line
    italics: Container[int]
    lines: list[Caption] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)  # of each line
    headings: list[int] = field(default_factory=list)  # by index
    stats: list[StatBlock] = field(default_factory=list)
    tables: set[int] = field(default_factory=set)  # the indexes of lines that stand for tables
    labels: set[int] = field(default_factory=set)  # the indexes of lines whose words are told by another
    ready: set[int] = field(default_factory=set)  # the indexes of lines that came from a grid of stats or from YAML

    def add(self, block: Block, lines: Sequence[Caption]) -> None:
        for line in lines:
            if self.lines and self.lines[-1].text and line.line > self.lines[-1].line + 1:
                self.lines.append(Caption(line.line - 1, ""))
                self.blocks.append(block)
            self.lines.append(line._replace(text=ORNAMENT.sub("", line.text).strip()))
            self.blocks.append(block)

    def add_stats(self, block: Block, line: int, name: str, stats: Sequence[str], others: Sequence[str] = ()) -> None:
        start, text = len(self.lines) + 1, ", ".join(stats)
        # A field that states no rule stays with the numbers, where it is taken for no ability.
        plain = dict.fromkeys(filter(_is_plain_field, takewhile(bool, others)))
        stats, others = [*stats, *plain], [one for one in others if one not in plain]
        self.lines += [Caption(line, words) for words in ("", *stats, "", *others, "")]
        self.blocks += [block] * (len(self.lines) - len(self.blocks))
        self.ready.update(range(start, len(self.lines)))
        keys = {one.key for one in fields_in(text)}
        self.stats.append(StatBlock(start, start + len(stats) - 1, name, text, keys, line, bool(name)))

    def next_stats(self, at: int) -> int:
        """The index at which the next monster's numbers begin."""
        place = bisect_right(self.stats, at, key=lambda one: one.start)
        return self.stats[place].start if place < len(self.stats) else len(self.lines)

    def level(self, at: int) -> int:
        block = self.blocks[at]
        return block.level if isinstance(block, Heading) else 0

    def heading_over(self, at: int) -> int | None:
        place = bisect_right(self.headings, at) - 1
        return self.headings[place] if place >= 0 else None

    def parent_of(self, heading: int) -> int | None:
        place = bisect_left(self.headings, heading)
        above = reversed(self.headings[max(place - 100, 0) : place])
        return next((at for at in above if self.level(at) < self.level(heading)), None)


def monster_text(claims: Claims) -> tuple[MonsterText, str]:
    """Also the name that the whole file gives itself."""
    text, source = MonsterText(claims.outline.leads, claims.outline.italics), claims.source
    title = source.title if source.name and claims.outline.is_markdown else ""
    fences = (one for one in claims.outline.blocks if isinstance(one, Fields) and not one.is_front_matter)
    has_fence = any(_YAML_SIGN.search(one.text) for one in fences)
    free = set(claims.free())
    for block in claims.outline.blocks:
        if isinstance(block, Heading):
            _add_heading(text, block)
        elif block not in free:
            # Enough to keep its place: a monster's text has a link there.
            if block.line in claims.tables_at:
                text.add(block, [Caption(block.line, "…")])
                text.tables.add(len(text.lines) - 1)
            else:
                text.add(block, [line for line in block.lines if line.text and line.line not in claims.taken])
        elif isinstance(block, Fields):
            with claims.entry(block.numbers):
                title = _add_yaml(claims, text, block, has_fence) or title
        elif isinstance(block, Grid):
            _add_grid(text, block, title)
        else:
            text.add(block, [line for line in block.lines if line.text])
    _join_labels(text)
    return text, title


def _join_labels(text: MonsterText) -> None:
    """A label on a line of its own, or as a heading, goes to the number on the next."""
    for at, below in pairwise(at for at, line in enumerate(text.lines) if line.text):
        label, value = text.lines[at], text.lines[below]
        if len(label.text) > 20 or value.heading or at in text.ready or below in text.tables or mark(value).mark:
            continue
        fields = fields_in(label.text)
        is_label = len(fields) == 1 and not fields[0].start and not fields[0].value.strip() and not fields[0].rest
        is_terse = len(value.text) < 80 and re.match(r"[+-]?[0-9½]", value.text) and not opens_with_field(value.text)
        # A heading of Attacks may have a list below it.
        if is_label and is_terse and not (label.heading and fields[0].key == "attacks"):
            text.lines[below] = value._replace(text=f"{label.text.rstrip(':')}: {value.text}")
            text.lines[at] = Caption(label.line, "")
            text.labels.add(at)
    text.headings = [at for at in text.headings if at not in text.labels]


def _add_heading(text: MonsterText, heading: Heading) -> None:
    """ "Imp (AC 7, HD 1)" is a name, and the numbers below it."""
    words = heading.text
    if _FIELD_HEADING.match(words) and opens_with_field(words):
        text.add(heading, [Caption(heading.line, words)])
        return
    cut = fields_in(words)[0].start if is_stat_line(words) else 0
    name, stats = words[:cut].strip(" :,(–—-"), words[cut:]
    text.add(heading, [heading.lines[0]._replace(text=name or words, indent=heading.level)])
    text.headings.append(len(text.lines) - 1)
    if name:
        text.add(heading, [Caption(heading.line, stats.removesuffix(")") if "(" in words[:cut] else stats)])


def _add_yaml(claims: Claims, text: MonsterText, block: Fields, has_fence: bool) -> str:
    """Gives the title, if it is front matter."""
    has_stats = _YAML_SIGN.search(block.text) is not None
    try:
        fields = yaml_fields(block.text) if has_stats or block.is_front_matter else {}
    except BadInput as error:
        if not has_stats:
            return ""
        raise claims.source.refusal(block.line, f"this stat block {error}.") from error
    name = next((tidy(value) for key in ("name", "title") if isinstance(value := fields.get(key), str) and value), "")
    stats, others = ([tidy(words_of(line)) for line in lines] for lines in yaml_lines(fields))
    has_stats = has_stats and bool(any(map(VITAL.search, stats)) or DAMAGE.search(block.text))
    if has_stats and len(stats) > 1 and not (block.is_front_matter and has_fence):
        text.add_stats(block, block.line, name, stats, others)
    elif block.is_front_matter and has_fence:
        claims.explained.update(block.numbers)
    elif _shows_the_note(text, block):
        claims.claim(block.numbers)
    elif not block.is_front_matter and _is_creature(block.text):
        cause = "this stat block has no Hit Dice or hit points of its own, or nothing else, and was left out."
        claims.hinted = claims.hinted or cause
        claims.source.warn(block.line, cause)
        claims.explained.update(block.numbers)
    return name if block.is_front_matter else ""


def _shows_the_note(text: MonsterText, fence: Fields) -> bool:
    """With `statblock: true` the front matter is the monster, and a fence of `monster: Name` only draws it."""
    home = text.blocks[text.stats[0].start] if text.stats else None
    called = re.search(r"""^(?:monster|creature): ["']?(.*?)["']? *$""", fence.text, re.M)
    is_front = isinstance(home, Fields) and home.is_front_matter
    return bool(is_front and called and same_name(called[1], text.stats[0].name or called[1]))


def _is_creature(yaml: str) -> bool:
    keys = {key.lower() for key in re.findall(r"^(\w+):", dedent(yaml), re.M)}
    is_armed = "name" in keys and bool(keys & {"actions", "attacks"}) and DAMAGE.search(yaml) is not None
    return is_armed or bool(keys & {"monster", "creature", "extends", "layout"})


def _is_plain_field(text: str) -> bool:
    label, colon, words = text.partition(": ")
    is_label = bool(colon) and len(label) < 30 and not _ABILITY_LABEL.search(label)
    return is_label and not words.endswith(".") and not RULE.search(text)


def _add_grid(text: MonsterText, grid: Grid, title: str) -> None:
    wide = [at for at, row in enumerate(grid.rows) if row.filled[1:]]
    if listed := _listed(text, grid):
        start = len(text.lines)
        text.add(grid, listed)
        text.ready.update(range(start, len(text.lines)))
    elif wide == [0, 1] and grid.rows[2:] and all(row.cell(0) for row in grid.rows[2:]):
        # Cells that span the grid hold the rest of its text.
        _add_rows(text, grid, replace(grid, rows=grid.rows[:2]), title)
        text.add(grid, [Caption(row.line, words) for row in grid.rows[2:] for words in (row.filled[0], "")])
    else:
        _add_rows(text, grid, grid, title)


def _listed(text: MonsterText, grid: Grid) -> list[Caption]:
    """A grid of attacks or of abilities, as the list that would be typed for it. Empty for any other."""
    if not grid.rows[1:] or any(VITAL.fullmatch(cell) for row in grid.rows for cell in row.cells):
        return []
    heads, *rows = grid.rows
    columns = {
        key: x for x, head in enumerate(heads.cells) for key, words in _ATTACK_COLUMNS.items() if words.fullmatch(head)
    }
    if "damage" in columns and _ATTACK_COLUMNS["name"].fullmatch(heads.cell(0)):
        lines, columns["name"] = [Caption(heads.line, "Attacks")], 0
        for row in rows:
            name, count, bonus, damage = (row.cell(columns[key]) if key in columns else "" for key in _ATTACK_COLUMNS)
            rest = [cell for x, cell in enumerate(row.cells) if x not in columns.values() and cell.strip("-–— ")]
            words = ", ".join([*filter(None, (f"{'+' * bonus[:1].isdigit()}{bonus}", damage)), *rest])
            lines.append(Caption(row.line, f"- {name}{f' (×{count})' if count in list('23456789') else ''}: {words}"))
        return lines
    heading = text.lines[text.headings[-1]].text if text.headings else ""
    is_listed = part_named(heading) == "abilities" or re.fullmatch(r"(?i)(?:special )?ability|trait", heads.cell(0))
    are_scores = any(_SCORE.fullmatch(cell) for row in grid.rows for cell in row.cells[:1])
    if is_listed and not are_scores:
        texts = (f"- {row.filled[0]}: {', '.join(row.filled[1:])}".removesuffix(": ") for row in rows)
        listed = (Caption(row.line, words) for row, words in zip(rows, texts, strict=True))
        return [Caption(heads.line, "Abilities"), *listed]
    return []


def _add_rows(text: MonsterText, block: Grid, grid: Grid, title: str) -> None:
    """`grid` has those rows of the block that are to be read."""
    has_vitals = any(MAY_BE_VITAL.search(line.text) for line in grid.lines)
    has_scores = any(row.filled[2:] and row.filled[2].isdecimal() for row in grid.rows)
    listed, heads = roster(grid.rows, ""), grid.rows[0].filled if grid.rows else []
    if listed and is_party(heads, text.lines[text.headings[-1]].text if text.headings else title):
        listed = []
    are_labels = all(opens_with_field(f"{head}: 1") and not re.search(" [0-9]", head) for head in heads)
    if not listed and len(grid.rows) == 2 and has_vitals and are_labels:
        listed = [(grid.line, "", [f"{a}: {b}" for a, b in zip(*(row.cells for row in grid.rows), strict=False) if a])]
    if len(listed) == 1 and not listed[0][1] and len(grid.rows) == 2:
        # The rest of its numbers may stand above the grid or below it.
        text.add(block, [Caption(listed[0][0], cell) for cell in listed[0][2]])
    elif listed:
        for line, name, cells in listed:
            stats = [cell for cell in cells if opens_with_field(cell)]
            stats = [cell for cell in stats if not cell.lower().startswith("special")] or cells or [""]
            text.add_stats(block, line, name, stats, [cell for cell in cells if cell not in stats])
            text.stats[-1].has_own_name = len(listed) == 1
    elif sum(is_stat_line(line.text) for line in grid.lines) * 2 >= len(grid.rows) > 2:
        for row in grid.rows:
            if len(row.filled) > 1 and is_stat_line(" ".join(row.filled)):
                text.add_stats(block, row.line, row.filled[0], row.filled[1:])
                text.stats[-1].has_own_name = False
    elif (
        has_vitals
        and not has_scores
        and sum(opens_with_field(row.filled[0]) for row in grid.rows) * 3 >= len(grid.rows)
    ):
        # "| **HD** 3 | **Armor** 2 |" has a field in each cell, and "| HD | 3 | AC | 12 |" one in each pair.
        text.add(block, [Caption(row.line, cell) for row in grid.rows for cell in _paired(row.filled)])
    else:
        start = len(text.lines)
        text.add(block, [Caption(row.line, " | ".join(row.filled)) for row in grid.rows])
        text.ready.update(range(start, len(text.lines)))


def _paired(cells: Sequence[str]) -> list[str]:
    if len(cells) % 2 or any(re.search(r"[0-9]|: \S", label.replace("THAC0", "")) for label in cells[::2]):
        return list(cells)
    return [f"{a.rstrip(': ')}: {b}" for a, b in zip(cells[::2], cells[1::2], strict=True)]
