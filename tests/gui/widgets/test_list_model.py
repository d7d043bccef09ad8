from random import Random

from PySide6.QtCore import QModelIndex, QPersistentModelIndex

from panfire.gui.widgets.list_model import ListModel, PagedModel


def pairs():
    return ListModel(lambda row: row[0], lambda row: row[1])


def test_any_series_of_rows_is_shown_as_given(qtmodeltester):
    model, rng = pairs(), Random(1)
    qtmodeltester.check(model)
    for _ in range(100):
        rows = [(key, rng.choice("ab")) for key in rng.sample(range(6), rng.randint(0, 6))]
        model.set_rows(rows)
        assert [model.index(at).data() for at in range(model.rowCount())] == [text for _, text in rows]


def test_only_the_row_that_changed_is_announced():
    model, changed = pairs(), []
    model.set_rows([(1, "a"), (2, "b"), (3, "c")])
    last = QPersistentModelIndex(model.index(2))
    model.dataChanged.connect(lambda first, _: changed.append(first.row()))
    model.set_rows([(0, "new"), (1, "a"), (2, "B"), (3, "c")])
    assert changed == [2]
    assert last.row() == 3


def test_a_long_list_loads_a_page_at_a_time(qtmodeltester):
    model = PagedModel(int, str, lambda rows, count: range(150)[len(rows) : len(rows) + count])
    model.reload()
    assert model.rowCount() == 60
    while model.canFetchMore(QModelIndex()):
        model.fetchMore(QModelIndex())
    assert model.rows == list(range(150))
    qtmodeltester.check(model)
