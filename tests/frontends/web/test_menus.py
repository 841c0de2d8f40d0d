"""The console's menus, by real touches."""

import pytest


@pytest.fixture(scope="module", params=[(390, 844), (844, 390)], ids=["upright", "sideways"])
def phone(request, open_page):
    tab = open_page("pacman", "snake", "tetris", size=request.param)
    yield tab
    assert tab.errors == []
    tab.context.close()


def tap(phone, *labels):
    for label in labels:
        phone.stroke(phone.item(label))
        phone.frames(4)


def test_a_slider_is_dragged(phone):
    tap(phone, "Settings")
    x, y = phone.item("Volume")
    phone.stroke((x + 100, y), (x + 60, y + 4), (x - 60, y + 60))
    assert phone.python("[console.preferences[name] for name in ('volume', 'music')]") == [0, True]
    tap(phone, "Back")


def test_from_the_shelf_to_a_name_in_the_score_table(phone):
    assert phone.python("all(each.widget.cover.printed for each in console.screen().panel.items[:3])")
    tap(phone, "Tetris", "Marathon")
    drop = "hasattr(page, 'play') and console.tap('space'); console.advance(0.1)"
    phone.until("type(page).__name__ == 'ResultPage'", drop)
    phone.wait_for_menu()
    tap(phone, "Enter your name", "A", "Keyboard")
    phone.page.keyboard.type("é")
    tap(phone, "L")
    phone.page.keyboard.type("x\n")
    phone.until("type(page).__name__ == 'ResultPage'")
    assert phone.python("console.pages[-2].session.run.ranking.entry.name") == "AÉLX"
