"""A class as live text, for its card."""

from collections.abc import Iterator, Sequence

from panfire.model.core.words import counted
from panfire.model.peril.classes import spells_brought
from panfire.model.peril.state import CharacterClass, letter

_LONGEST_OPENING = 600  # characters. The card puts a longer text after the rules


def described(chosen: CharacterClass) -> str:
    """Without its spells, whose names only the campaign knows."""
    return "\n\n".join(_paragraphs(chosen))


def _paragraphs(chosen: CharacterClass) -> Iterator[str]:
    if len(chosen.text) <= _LONGEST_OPENING:
        yield chosen.text
    if chosen.skill_choices:
        yield f"**Skill:** {' or '.join(chosen.skill_choices)}"
    if chosen.things:
        yield f"**Starts with:** {'; '.join(chosen.things)}"
    for at, template in enumerate(chosen.templates):
        magic = [counted(template.magic_dice, "magic die", "magic dice")] if template.magic_dice else []
        if spells := spells_brought(chosen, at):
            magic.append(counted(spells, "spell"))
        lines = [f"+{', +'.join(magic)}"] if magic else []
        lines += [f"**{ability.name}.** {ability.text}" for ability in template.abilities]
        if lines:
            yield f"**{letter(at)}:** " + "\n".join(lines)
    yield from _numbered("Mishaps", chosen.mishaps)
    yield from _numbered("Dooms, in order" if chosen.dooms_in_order else "Dooms", chosen.dooms)


def _numbered(title: str, texts: Sequence[str]) -> Iterator[str]:
    if texts:
        yield f"**{title}**"
        yield "\n".join(f"{at}. {text}" for at, text in enumerate(texts, 1))
