import pytest

from ecs_games import load_game

SOKOBAN = load_game("sokoban")
A, B = "#######\n#@$  .#\n#######\n", "#####\n#.$@#\n#####\n"
ROWS_A, ROWS_B = tuple(A.splitlines()), tuple(B.splitlines())


def read(text, name="set.sok"):
    levels, problems = SOKOBAN.examine_text(text, name)
    assert problems == []
    return levels


def rows(text, name="set.sok"):
    return [tuple(row.replace("-", " ") for row in level.rows) for level in read(text, name)]


def slc(*levels, head='<?xml version="1.0" encoding="ISO-8859-1"?>'):
    body = "".join(
        f'<Level Id="{title}">\n' + "".join(f"  <L>{row}</L>\n" for row in picture.splitlines()) + "</Level>\n"
        for title, picture in levels
    )
    return f"{head}\n<SokobanLevels><Title/><LevelCollection>\n{body}</LevelCollection></SokobanLevels>"


@pytest.mark.parametrize(
    "text",
    [
        "7#\n#@$  .#\n7#",
        "7#\n#@$2-.#\n7#",
        "7#|#@$2 .#|7#|",
        "7#|#pb--.#\n7#",
        "2(3(#))#|#@$2(-).#|#2(3#)",
        A + "\n########\nThe end\n",
        "*********\n* Title *\n*********\n\n" + A,
        "#########\n# Title #\n#########\n\n" + A + "\n-------\n",
        "### Level 1 ###\n" + A,
        "# 1\n" + A + "-------\n",
        ":: Wall...: #  # :...Wall ::\n::::::::\n\n" + A + "\nSolution\n3(r)*2L\n",
        A + "Comment:\nLike this:\n####\n#$.#\n####\nComment-End:\n",
        A.replace("#@", "; a remark\n#@"),
        f"Here it is:\n```text\n{A}```\n#1 of 3",
        "".join(";".join(row).replace(" ", "") + "\n" for row in ROWS_A),
    ],
)
def test_each_dialect_gives_the_same_level(text):
    assert rows(text) == [ROWS_A]


def test_capital_letters_stand_on_goals():
    assert rows("5#|#Pb-#|#B2-#|5#") == [("#####", "#+$ #", "#*  #", "#####")]


@pytest.mark.parametrize("empty", ["-", "_______", "7-"])
def test_dashes_are_an_empty_row_inside_a_level_and_a_rule_between_two(empty):
    assert [level.height for level in read(f"{A}{empty}\n#######\n")] == [5]
    assert rows(f"{A}{empty}\n{B}") == [ROWS_A, ROWS_B]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}Author: me\nTitle: One\n\n{B}Author: me\nTitle: Two\n",
        f"Title: The set\n\n;Level 1\n{A}Title: One\n\n\n;Level 2\n{B}Title: Two\n",
        f"{A}\nTitle: One\n\n{B}\nTitle: Two\n",
        f"{A}Author: me\nTitle: One\n{B}Title: Two",
        f"Title: One\n{A}Title: Two\n{B}",
        f"Title: The set\n\nTitle: One\n\n{A}\nTitle: Two\nAuthor: me\n\n{B}",
        f"{A}Title: One\n\nTwo\n\n{B}",
        f"; The set\n\n; One\n\n{A}\n; Two\n\n{B}",
        f"; The set\n\n{A}; One\n\n{B}; Two\n",
        f"One\n{A}Two\n{B}",
        f"One\n\n{A}Author: me\nA remark\n\nSolution\nrRRlll\n\nTwo\n\n{B}\nSolution\nLrlrl\n",
        f"## One\n{A}\n=== Two ===\n-----\n\n{B}",
        slc(("One", A), ("Two", B)),
    ],
)
def test_a_title_goes_to_its_own_level(text):
    assert [(level.title, level.rows) for level in read(text)] == [("One", ROWS_A), ("Two", ROWS_B)]


def test_notes_and_solutions_are_not_the_next_title():
    levels = read(f"{A}Author: me\nA remark\n\n{B}\nBest so far\nLrlrl\n\n{A}")
    assert [level.title for level in levels] == ["Set 1", "Set 2", "Set 3"]


def test_xml_keeps_its_accents_and_spaces():
    [level] = read(slc(("Caf\u00e9 &amp; co", " ####\n##@$.#\n 5#")), "a.slc")
    assert (level.title, level.rows) == ("Caf\u00e9 & co", (" ####", "##@$.#", " #####"))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("7#|#@$2-x.#|7#", '1:9: error: unknown character "x"'),
        ("7#\n#@$2(-.#\n7#", "2:5: error: a bracket in this row is never closed"),
        ("7#\n#@$--.#3\n7#", "2:8: error: this count has nothing to repeat"),
        ("999(999(999#))\n#@$.#", "1:13: error: this count is over the limit"),
        ("#####\n\n#@$.#\n#####", "2:1: error: this blank line cuts a level in two"),
        ("#####\n#@$.#\n#   #\n\n#####", "4:1: error: this blank line cuts a level in two"),
        ("XXXXX\nX@$.X\nXXXXX", "1:1: error: this level is drawn in another legend"),
        (slc(("a", A.replace("  ", " x"))), '5:10: error: unknown character "x"'),
        (slc(("a & b", A)), "3:15: error: this is not well-formed XML"),
        (slc(("a", A), head='<!DOCTYPE a [<!ENTITY e "x">]>'), "1:1: error: this XML defines an entity"),
    ],
)
def test_a_fault_is_shown_where_it_is_written(text, start):
    [problem] = SOKOBAN.examine_text(text, "a.sok")[1]
    assert str(problem).startswith(f"a.sok:{start}")


def test_a_legend_may_give_letters_and_digits_its_own_meanings():
    [level] = read('+++\nlegend = { "2" = "wall", "b" = "goal" }\n+++\n#2###\n#@$b#\n#####')
    assert level.rows == ("#2###", "#@$b#", "#####")
