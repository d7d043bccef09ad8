from PySide6.QtWidgets import QFileDialog

from panfire.gui.widgets.save_dialog import ask_where


def test_any_name_makes_a_file_name(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _parent, _title, offered, kinds: (offered, kinds))
    assert ask_where(None, "Export", tmp_path, 'Bo/"Red"\n?.', ".json", "k") == (tmp_path / "Bo Red.json", "k")
    assert ask_where(None, "Export", tmp_path, "???", ".json", "k") == (tmp_path / "Export.json", "k")


def test_the_suffix_is_added_only_where_that_overwrites_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "notes"), ""))
    assert ask_where(None, "Export", tmp_path, "", ".md", "")[0] == tmp_path / "notes.md"
    (tmp_path / "notes.md").touch()
    assert ask_where(None, "Export", tmp_path, "", ".md", "")[0] == tmp_path / "notes"
