import pytest

from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import line
from tests.support.scuffle.system import Scuffler
from tests.support.scuffle.tavern import GUARD, fight_of


def test_an_edit_reads_as_the_world_would_and_leaves_it_alone():
    world = fight_of("A", "B")
    edit = Edit(world)
    edit.delete(world.get(Scuffler, "A"))
    edit.put(GUARD.but(important=True), world.get(Scuffler, "B").but(status="retired"))
    assert [character.id for character in edit.all(Scuffler)] == ["B", "guard"]
    assert [character.id for character in edit.cast(Scuffler)] == ["guard"]
    assert [character.id for character in world.cast(Scuffler)] == ["A", "B"]
    with pytest.raises(NotAllowed, match="no longer"):
        edit.get(Scuffler, "A")


def test_the_last_write_to_an_entity_is_the_change():
    edit, other = Edit(), GUARD.but(id="other")
    edit.put(GUARD, other)
    edit.put(GUARD.but(puff=3))
    edit.delete(other)
    change = edit.change("Two writes")
    assert (change.put, change.delete) == ((GUARD.but(puff=3),), (("character", "other"),))


def test_an_entry_about_the_hidden_has_no_public_text():
    edit = Edit(fight_of("A", "H", hidden="H"))
    edit.log(line("H shoves A"), public="H shoves A", about=["H", "A"])
    edit.log(line("A looks round"), line(), public="A looks round", about=["A"])
    assert [(entry.text, entry.public) for entry in edit.entries] == [
        ("H shoves A", ""),
        ("A looks round", "A looks round"),
    ]
