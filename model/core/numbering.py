"""The labels of a fight's copies: Guard 1, Guard 2. Those that players see are counted as if none were hidden."""

import re
from collections.abc import Collection

from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight, combatants
from panfire.model.core.log import line, strong
from panfire.model.core.words import folded


def seen_labels(edit: Edit, name: str, count: int) -> list[str]:
    """Give out the next labels of a name for good. A copy that has not been seen yet gives way, and takes another."""
    fight, unseen = edit.one(Fight), _unseen(edit)
    taken = {folded(other.label) for other in combatants(edit, Character) if other.id not in unseen}
    labels, last = _free(name, count, fight.numbered.get(folded(name), 0), taken | fight.numbered.keys())
    used = dict.fromkeys(map(folded, labels), 1)
    edit.put(fight.but(numbered=fight.numbered | used | {folded(name): last}))
    for id, own_name in unseen.items():
        if folded(edit.get(Character, id).label) in used:
            _relabel(edit, id, unseen_labels(edit, own_name, 1)[0])
    return labels


def unseen_labels(edit: Edit, name: str, count: int) -> list[str]:
    """Labels for the GM to go by until the copies are revealed."""
    numbered = edit.one(Fight).numbered
    taken = {folded(other.label) for other in combatants(edit, Character)} | numbered.keys()
    last = numbered.get(folded(name), 0)
    if not last and any(folded(other) == folded(name) for other in _unseen(edit).values()):
        last = 1
    return _free(name, count, last, taken)[0]


def settle_label(edit: Edit, id: str) -> None:
    """A copy that is seen for the first time takes the label that it would have had by joining now."""
    name = _unseen(edit).get(id)
    fight = edit.one(Fight)
    if combatant := fight.combatant(id):
        edit.put(fight.with_combatant(combatant.but(unseen_name="")))
    if name:
        copy = edit.get(Character, id)
        # Its own label is free for the taking meanwhile.
        edit.put(copy.but(name=id))
        [label] = seen_labels(edit, name, 1)
        edit.put(copy)
        _relabel(edit, id, label)


def _unseen(edit: Edit) -> dict[str, str]:
    """The names of the copies whose labels may still change, by id. One that the GM has renamed keeps its name."""
    return {
        combatant.id: combatant.unseen_name
        for combatant in edit.one(Fight).order
        if combatant.unseen_name
        and (copy := edit.find(Character, combatant.id))
        and re.fullmatch(r"(?: [0-9]+)?", copy.name.removeprefix(combatant.unseen_name))
    }


def _free(name: str, count: int, last: int, taken: Collection[str]) -> tuple[list[str], int]:
    """So many labels after a number, and the last number that they use."""
    labels: list[str] = []
    while len(labels) < count:
        last += 1
        # A lone first one goes by its bare name and counts as number 1.
        label = name if count == 1 and last == 1 else f"{name} {last}"
        if folded(label) not in taken:
            labels.append(label)
    return labels, last


def _relabel(edit: Edit, id: str, label: str) -> None:
    copy = edit.get(Character, id)
    if label != copy.name:
        edit.put(copy.but(name=label))
        edit.log(line(strong(copy.label), " is now ", strong(label), ", so that no number gives the hidden away."))
