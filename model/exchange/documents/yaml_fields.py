"""YAML as text, lists and dicts. No value is converted, so "No" and "007" stay as written."""

import json
import re
from textwrap import dedent
from typing import Any

from panfire.model.core.errors import BadInput

_LENGTH_LIMIT = 100_000  # characters, as written and with its aliases expanded
_DEPTH_LIMIT = 20

_OPENING = re.compile(r"---[ \t]*\n(?=\s*[\"']?\w[^\n:]{0,100}:|#[^ ]|!\w+\n)")
_CLOSING = re.compile(r"^---[ \t]*$", re.M)
_TOP_KEY = re.compile(r"^(?=\w[^\n:]{0,100}:)", re.M)
_COMMENTED_OUT = re.compile(r"^%%[^%]{0,5000}%%", re.M)  # by Obsidian's marks, which YAML does not know
_INDENT = re.compile(r"^[ \t]+", re.M)
# "- [Bite, Melee Attack: +4 to hit, reach 5 ft.]" is a name and a text, whatever its commas and colons mean to YAML.
_PAIR = re.compile(r"^( *- )\[([^\W\d][^\[\],:]*), +([^\s\"'].*)\] *$", re.M)
_WORDS = re.compile(r"^( *(?:- )?(?:name|desc): +)([^\s|>].*(?:\n +(?![ \w-]*: |[ -])\S.*|\n +_\w.*)*)", re.M)


class _NotYaml(BadInput):
    pass


def front_matter(text: str) -> str:
    """Without its rules. Empty if there is none."""
    opening = _OPENING.match(text)
    closing = _CLOSING.search(text, opening.end()) if opening else None
    return text[opening.end() : closing.start()] if opening and closing else ""


def composed(text: str) -> Any:
    """Its root node, in which an alias is shared and not expanded. Raises `BadInput` with the end of a sentence."""
    import yaml

    if len(text) > _LENGTH_LIMIT:
        raise BadInput(f"has more than {_LENGTH_LIMIT:,} characters")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEPTH_LIMIT:
                raise BadInput("is nested too deeply")
        return yaml.compose(text, yaml.SafeLoader)
    except BadInput:
        raise
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise _NotYaml("is not valid YAML") from error


def yaml_fields(text: str) -> dict[str, Any]:
    """By their keys in lower case. A field that breaks YAML's rules, as "hp: 3: or so" does, is its own text."""
    # Editors indent with tabs, and web pages with hard spaces.
    text = dedent(_INDENT.sub(lambda indent: indent[0].expandtabs(4), text.replace("\xa0", " ")))
    text = _COMMENTED_OUT.sub("", text)
    text = _PAIR.sub(lambda pair: pair[1] + json.dumps([pair[2], pair[3]], ensure_ascii=False), text)
    room = [_LENGTH_LIMIT]
    if (whole := _fields(text, room)) is not None:
        return whole
    fields: dict[str, Any] = {}
    for part in filter(str.strip, _TOP_KEY.split(text)):
        key, _, rest = part.partition(":")
        read = _fields(part, room)
        read = _fields(_WORDS.sub(_in_quotes, part), room) if read is None else read
        fields |= {key.strip().lower(): rest.strip()} if read is None else read
    return fields


def _fields(text: str, room: list[int]) -> dict[str, Any] | None:
    """None if it is not YAML."""
    try:
        value = _value(composed(text), room, 0)
    except _NotYaml:
        return None
    return value if isinstance(value, dict) else {}


def _in_quotes(field: re.Match[str]) -> str:
    """A text often has a colon and no quotes, or has lost one of them."""
    return field[1] + json.dumps(" ".join(field[2].split()).strip('" '), ensure_ascii=False)


def _value(node: Any, room: list[int], depth: int) -> Any:
    if node is None:
        return ""
    room[0] -= 1 + (len(node.value) if node.id == "scalar" else 0)
    if room[0] < 0 or depth > _DEPTH_LIMIT:
        raise BadInput(f"expands to more than {_LENGTH_LIMIT:,} characters or {_DEPTH_LIMIT} levels")
    if node.id == "scalar":
        return "" if node.tag.endswith(":null") else node.value
    if node.id == "sequence":
        return [_value(item, room, depth + 1) for item in node.value]
    return {str(_value(key, room, depth + 1)).lower(): _value(value, room, depth + 1) for key, value in node.value}
