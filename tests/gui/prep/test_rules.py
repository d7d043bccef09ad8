from tests.support.rows import click_row, rows


def test_a_search_narrows_the_topics_and_marks_the_words(app, qtmodeltester):
    app.go("Rules")
    qtmodeltester.check(app.page.topics.rows)
    app.press("puff SIT")
    assert rows(app, "Topics") == ["Sitting down"]
    assert [mark.cursor.selectedText() for mark in app.find("Rules text").extraSelections()] == ["Puff", "Sit", "sit"]
    app.press(" dragons")
    assert "Nothing matches" in app.text()


def test_the_rules_follow_the_options(app):
    app.go("Rules")
    assert "loses d6 + Brawn Puff" in app.text()
    app.go("Settings")
    app.click("Brawn counts")
    app.go("Rules")
    assert "loses d6 Puff" in app.text()


def test_a_topic_scrolls_to_its_heading(open_app):
    app = open_app("peril", sample=False)
    app.go("Rules")
    click_row(app, "Topics", "Melee")
    text = app.find("Rules text")
    assert text.cursorForPosition(text.rect().topLeft() + text.rect().bottomRight() / 25).block().text() == "Melee"
