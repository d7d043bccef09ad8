"""Links between what one import brings: from rows to tables, and from pages to tables and monsters."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from panfire.model.core.names import WIKI_LINK, name_key, split_link, writable
from panfire.model.core.records import LINE_LIMIT
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import plural
from panfire.model.exchange.documents.inline import WHOLE_NOTE
from panfire.model.exchange.findings import Anchor, Findings, FoundPage, quoted

_BLOCK = re.compile(r"([^#|]*)#(?:\^([\w-]+))?#?([^|]*)(?:\|.*)?")
# Links, code, headings and front matter's fields are passed over whole.
_WORD = re.compile(
    r"!?\[\[[^\[\]\n]{1,1200}\]\]|\[[^\[\]\n]{0,300}\]\([^()\n]{0,1200}\)|`[^`\n]{1,500}`|^#.*|(\w[\w'’-]*)", re.M
)
_COUNT = re.compile(r"[0-9] ")
_LONGEST_NAME = 6  # words


def note_key(path: str) -> str:
    return name_key(path.rpartition("/")[2]).removesuffix(".md").removesuffix(".markdown")


class Anchors:
    """The tables that Obsidian knows by a note and a block's name."""

    def __init__(self, every: Sequence[Findings] = ()) -> None:
        self._known: dict[tuple[str, str], Anchor] = {}
        self._rolled = set().union(*(findings.rolled for findings in every))
        self._of_note: defaultdict[str, list[RandomTable]] = defaultdict(list)
        for table in (table for findings in every for table in findings.tables):
            self._of_note[note_key(table.source)].append(table)
        for anchor in (anchor for findings in every for anchor in findings.anchors):
            self._known[note_key(anchor.source), anchor.block] = anchor

    def join(self, findings: Findings) -> None:
        """Make a table of each spare list that something rolls, and turn links to blocks into links to tables."""
        rolled = {table.id for one in findings.anchors if one.block in self._rolled for table in one.tables}
        findings.tables += [one.table for one in findings.spare if one.table.id in rolled]
        spare = [one for one in findings.spare if one.table.id not in rolled]
        findings.spare = [one._replace(table=self._joined(one.table, Findings(calls=findings.calls))) for one in spare]
        findings.tables = [self._joined(table, findings) for table in findings.tables]

    def _joined(self, table: RandomTable, findings: Findings) -> RandomTable:
        def link(found: re.Match[str]) -> str:
            block = _BLOCK.fullmatch(found[1])
            called = self._called(table, block, findings.warnings) if block else None
            if not called:
                return found[0].replace(WHOLE_NOTE, "")
            findings.calls.setdefault(table.id, {})[name_key(called.name)] = called.id
            return f"[[{writable(called.name)}]]"

        return _with_links(table, link) if any("#" in row.text for row in table.rows) else table

    def _called(self, caller: RandomTable, link: re.Match[str], warnings: list[str]) -> RandomTable | None:
        """By its block's name, by its heading, or as the only one in a note that is rolled."""
        note, block, words = note_key(link[1] or caller.source), link[2], link[3]
        # A paste has no file's name for its links to go by.
        anchor = self._known.get((note, block)) or self._known.get(("", block))
        tables = anchor.tables if anchor else self._of_note.get(note, [])
        named = next((one for one in tables if name_key(one.name) == name_key(words)), None)
        if not block:
            return named
        if not tables or not (anchor or (WHOLE_NOTE in link[0] and len(tables) == 1)):
            target = quoted(link[0].replace(WHOLE_NOTE, ""))
            warnings.append(f"{quoted(caller.name)} links to {target}, which is no table here.")
            return None
        if words and not named and anchor and anchor.has_columns:
            warnings.append(f"{quoted(caller.name)} asks for the column {quoted(words)}, and gets them all.")
        return named or tables[0]


def _with_links(table: RandomTable, link: Callable[[re.Match[str]], str]) -> RandomTable:
    return _with_texts(table, [WIKI_LINK.sub(link, row.text) for row in table.rows])


def _with_texts(table: RandomTable, texts: Sequence[str]) -> RandomTable:
    rows = list(zip(table.rows, texts, strict=True))
    if all(text == row.text for row, text in rows):
        return table
    return table.but(rows=tuple(row.but(text=text) if len(text) <= LINE_LIMIT else row for row, text in rows))


def following(table: RandomTable, names: Mapping[str, str]) -> RandomTable:
    """With its links to tables that came in under other names. `names` has each new name by the old one's key."""

    def link(found: re.Match[str]) -> str:
        name = names.get(name_key(split_link(found[1])[0]))
        return f"[[{writable(name)}]]" if name else found[0]

    return _with_links(table, link) if names else table


def page_text(page: FoundPage, names: Mapping[str, str]) -> str:
    """With a card in place of each part that was imported. `names` has what those are called, by their ids."""
    lines: list[str | None] = list(page.written)
    for at in _title_lines(page):
        lines[at] = None
    for part in page.parts:
        if all(id in names for id in part.ids):
            for number in part.lines:
                lines[number - 1] = None
            lines[part.lines[0] - 1] = "\n" + "\n\n".join(f"![[{writable(names[id])}]]" for id in part.ids) + "\n"
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in lines if line is not None)).strip() + "\n"


def _title_lines(page: FoundPage) -> list[int]:
    """The indexes of a paste's title and its underline, while that says no more than the page's name."""
    filled = [(at, line.strip()) for at, line in enumerate(page.written) if line.strip()]
    if page.source or len(filled) < 2:
        return []
    (top, title), (below, following) = filled[:2]
    if title.strip("#*_ ") != page.name:
        return []
    depth = len(title) - len(title.lstrip("#"))
    if depth and any(re.match(rf"#{{1,{depth}}} ", line) for _, line in filled[1:]):
        return []  # it heads only the first of several sections
    if not following.strip("=-"):
        return [top, below] if filled[2:] else []
    # A row of a list, a field or the start of a sentence may give the name too, and has to stay.
    is_wrapped = below == top + 1 and following[0].islower()
    is_bare = page.name[:1].isalpha() and page.name[-1] not in ".,;!?" and ":" not in page.name
    return [top] if depth or (is_bare and not is_wrapped) else []


class Mentions:
    """Finds monsters' names in prose, alone or in the plural, where they are written with a capital."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = {name_key(form): name for name in names for form in (plural(name), name) if len(name) > 2}
        self._first_words = {key.partition(" ")[0] for key in self._names}

    def fights(self, table: RandomTable) -> RandomTable:
        """With a link in each row that counts a monster, as "2d6 Rats" does, so that it offers the fight."""
        if not self._names:
            return table
        return _with_texts(table, [self.linked(row.text, counted_only=True)[0] for row in table.rows])

    def linked(self, text: str, but: str = "", counted_only: bool = False) -> tuple[str, int]:
        """Also how many links were made. `but` is the page's own name."""
        pieces, at, count = [], 0, 0
        start = text.find("\n---", 3) if text.startswith("---\n") else 0
        for word in _WORD.finditer(text, max(start, 0)):
            may_open = word[1] and word[1][0].isupper() and name_key(word[1]) in self._first_words
            if word.start() < at or not may_open:
                continue
            if counted_only and not _COUNT.search(text[max(word.start() - 2, 0) : word.start()]):
                continue
            run = re.match(rf"[\w'’-]+(?: [\w'’-]+){{0,{_LONGEST_NAME - 1}}}", text[word.start() : word.start() + 200])
            words = run[0].split(" ") if run else []
            phrases = (" ".join(words[:length]) for length in range(len(words), 0, -1))
            phrase = next((phrase for phrase in phrases if name_key(phrase) in self._names), "")
            if phrase and name_key(name := self._names[name_key(phrase)]) != name_key(but):
                link = f"[[{name}]]{phrase[len(name) :]}" if phrase.startswith(name) else f"[[{name}|{phrase}]]"
                pieces += [text[at : word.start()], link]
                at, count = word.start() + len(phrase), count + 1
        return "".join([*pieces, text[at:]]), count
