import pytest

LEVEL = "levels/1.txt"


def edit_from_pause_menu(tab):
    tab.keys("escape")
    tab.frame(events=next(each.choose for each in tab.page.choices() if each.label == "Edit this level"))
    tab.frame()


def test_strokes_from_the_pause_menu_are_kept(tab):
    edit_from_pause_menu(tab)
    tab.erase((1, 0))
    assert (tab.state["file"], tab.state["mode"]) == (LEVEL, "paint")
    assert tab.reloaded().text.startswith("# #")


def test_a_level_in_a_game_file_is_painted_as_a_copy(tab):
    tab.replace('"levels/*.txt"', '"""\n####\n#@ #\n####\n"""')
    edit_from_pause_menu(tab)
    tab.erase((1, 0))
    assert (tab.state["file"], tab.text) == ("levels/mine-1.txt", "# ##\n#@ #\n####\n")
    assert "does not play this level" in tab.state["problems"][0][-1]


def test_paint_waits_for_a_typo_in_the_front_matter_to_be_mended(tab):
    tab.ask("file", LEVEL)
    tab.ask("paint")
    tab.ask("write", '+++\ntitle = "Hall\n+++\n####\n#@ #\n####\n', settle=False)
    tab.erase((1, 0))
    assert tab.console.screen().panel.title == "Cannot paint"
    tab.replace('"Hall', '"Hall"')
    tab.erase((1, 0))
    assert tab.text == '+++\ntitle = "Hall"\n+++\n# ##\n#@ #\n####\n'


def test_strokes_are_kept_while_the_game_file_has_a_typo(tab):
    tab.replace("[kinds]", "[kinds")
    tab.ask("file", LEVEL)
    tab.ask("paint")
    tab.erase((1, 0))
    assert tab.text.startswith("# #")


def test_invent_can_be_undone_after_play_and_a_reload(open_tab):
    tab = open_tab()
    tab.ask("start", "lesson-4-test")
    tab.ask("file", "mazes/yard.txt")
    maze = tab.text
    tab.ask("paint")
    tab.keys("n")
    assert tab.text != maze
    tab.ask("play")
    tab = tab.reloaded()
    tab.ask("paint")
    tab.keys("z")
    tab.frame()
    assert (tab.text, tab.page.document.draft.text) == (maze, maze)


def test_a_stroke_that_is_under_way_is_kept_when_another_file_is_opened(tab):
    tab.ask("file", LEVEL)
    tab.ask("paint")
    tab.pointer("press", (1, 0))
    tab.ask("file", "game.toml")
    assert tab.text.startswith("title")
    assert tab.studio.opened.project.text(LEVEL).startswith("# #")


def test_the_level_at_the_cursor_is_painted(open_tab):
    tab = open_tab()
    tab.ask("file", "levels/warehouse.xsb")
    third = tab.studio.opened.loader.game.levels[2]
    tab.ask("paint", third.lines[1])
    assert tab.page.document.index == 3


def test_a_stroke_that_the_file_cannot_hold_is_taken_back_with_the_reason(tab):
    tab.ask("file", LEVEL)
    tab.type(text := '+++\nlegend = { 1 = "wall", 0 = [] }\n+++\nmaze = [\n[1, 1, 1],\n[1, 0, 1],\n]\n')
    tab.ask("paint")
    tab.frame(events=lambda: (tab.page.document.begin_change(), tab.page.document.paint([(1, 1)], "@")))
    assert (tab.text, tab.page.document.unsaved) == (text, False)
    assert "no number for @" in tab.console.screen().hint


@pytest.mark.parametrize("text", ["", "+++\nsize = [5, 5]\n+++\n"])
def test_a_level_with_no_picture_names_no_command(tab, text):
    tab.ask("file", LEVEL)
    tab.type(text)
    tab.ask("paint")
    screen = tab.console.screen()
    if text:
        assert screen.panel.lines[0].text == "Line 1: this level has no picture to paint"
    else:
        assert tab.page.document.size == (19, 15)


def test_what_the_script_asks_in_the_background_does_not_end_a_stroke(tab):
    tab.ask("file", LEVEL)
    tab.ask("paint")
    tab.pointer("press", (1, 0))
    for request in ("retry", "refresh"):
        tab.ask(request)
    tab.pointer("drag", (3, 0))
    tab.pointer("release", (3, 0))
    assert (tab.text[:5], len(tab.ask("history")["steps"])) == ("#   #", 1)


def test_paints_problems_stay_with_its_level(tab):
    tab.ask("file", LEVEL)
    tab.ask("paint")
    tab.frame(0.5)
    tab.ask("file", "game.toml", settle=False)
    assert tab.state["problems"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_level_from_windows_is_painted_as_any_other(tab, encoding):
    tab.open({"hall.txt": "; café\r\n####\r\n#@ #\r\n####\r\n".encode(encoding)})
    tab.ask("paint")
    tab.erase((1, 0))
    tab.erase((2, 0))
    assert tab.text == "; café\n#  #\n#@ #\n####\n"
