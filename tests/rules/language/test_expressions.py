import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_games import GameError, LoadError, load_game
from ecs_games.core import limits
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.grammar import parse_expression
from ecs_games.rules.language.lexer import ParseError, Vocabulary
from ecs_games.rules.language.templates import parse_template
from ecs_games.rules.patterns.pattern import parse_pattern

SIGNS = ["+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">", ">=", "and", "or"]
ARITHMETIC = st.recursive(
    st.integers(0, 40).map(str) | st.sampled_from(["v", "w"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(SIGNS), inner).map(" ".join),
        st.tuples(inner, st.sampled_from(SIGNS[:5]), inner).map("".join),
        st.tuples(st.sampled_from(["({})", "-{}", "abs({})", "(not {})"]), inner).map(
            lambda p: p[0].format(p[1])
        ),
        st.tuples(inner, inner).map(lambda p: "min({}, max({}, 3))".format(*p)),
        st.tuples(inner, inner, inner).map(lambda p: "({} if ({}) else {})".format(*p)),
    ),
    max_leaves=8,
)
WORDS = [
    *SIGNS,
    *[
        "(",
        ")",
        "(",
        ")",
        ".",
        ".",
        ",",
        ":",
        "|",
        "/",
        "+",
        "{",
        "}",
        "'",
        "0",
        "7",
        "1.5",
        "1e9",
        "99999999999999999999",
        "²",
        "٣",
        "é",
        "“",
        "\x00",
        "\n",
    ],
    *[
        "if",
        "else",
        "not",
        "no",
        "every",
        "some",
        "any",
        "is",
        "has",
        "on",
        "faces",
        "like",
        "matches",
        "up",
        "empty",
        "edge",
        "self",
        "other",
        "a",
        "b",
        "v",
        "w",
        "tile",
        "stone",
        "value",
        "n",
        "x",
        "kind",
    ],
    *[
        "count",
        "sum",
        "min",
        "max",
        "roll",
        "abs",
        "apart",
        "nearby",
        "at",
        "around",
        "random",
        "width",
        "changed",
        "hovered",
        "pointer",
        "lit",
        "look",
        "shape",
    ],
]
SOUP = st.tuples(st.sampled_from([" ", ""]), st.lists(st.sampled_from(WORDS), max_size=9)).map(
    lambda p: p[0].join(p[1])
)


def test_expressions_agree_with_python(game_of, tries):
    world = game_of(".").world

    @settings(max_examples=24 * tries)
    @given(ARITHMETIC, st.integers(-30, 30), st.integers(-30, 30))
    def agree(text, v, w):
        world.variables |= {"v": v, "w": w}
        ours = parse_expression(text, Vocabulary.of(world))
        try:
            expected = eval(text.replace("/", "//"), {"v": v, "w": w})
        except ZeroDivisionError:
            with pytest.raises(GameError, match="divides by 0"):
                ours.value(Firing(world))
        else:
            assert ours.value(Firing(world)) == expected

    agree()


@pytest.mark.parametrize("parse", [parse_expression, parse_template, parse_pattern])
def test_any_text_is_read_or_refused_at_a_place_in_it(game_of, tries, parse):
    game = game_of("12o@")
    vocabulary, firing = Vocabulary.of(game.world, bound=("self",)), Firing(game.world, game.entity("hero"))

    @settings(max_examples=28 * tries)
    @given(SOUP | SOUP.map("{{{}}}".format) | st.text(max_size=12))
    def read(text):
        try:
            parsed = parse(text, vocabulary)
            assert parsed.squares if parse is parse_pattern else isinstance(parsed.value(firing), int | str)
        except ParseError as error:
            assert 0 <= error.offset <= len(text)
        except GameError as error:
            assert "0" in str(error)

    read()


@pytest.mark.parametrize("key", ["if", "do", "match", "into", "repeat"])
def test_any_text_in_a_rule_plays_or_gives_a_message(game_of, tries, key):
    @settings(max_examples=2 * tries)
    @given(st.sampled_from(["", "v ", "a.n ", "say ", "stall ", "a:"]), SOUP)
    def load(start, text):
        try:
            game = game_of(
                "12o@", {"who": "hero", "every": 1, "match": "a:tile", "do": "w +1", key: start + text}
            )
            game.tick()
        except (GameError, LoadError) as error:
            assert str(error).count(":") >= 2
        else:
            assert game.world.tick == 1

    load()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("width * 10 + height", 42),
        ("tile + 10 * empty", 33),
        ("sum(tile.n)", 10),
        ("max(tile.n) * 10 + min(tile.n)", 71),
        ("min(tile.n if x == 0)", 2),
        ("max(ruby.x)", 0),
        ("count(tile nearby hero)", 3),
        ("count(tile around hero)", 2),
        ("count(empty nearby hero)", 2),
        ("sum(tile.n nearby hero if n > 1)", 9),
        ("count(tile if x < hero.x)", 2),
        ("apart(hero, stone)", 3),
        ("hero.n", 0),
        ("tile.value.n", 2),
        ("hero.kind == stone.kind", 0),
        ("matches(tile | tile)", 4),
        ("matches(a:tile | b:tile, eight if a.n > b.n)", 3),
        ("-7 / 2", -4),
        ("1 < 3 < 2", 0),
    ],
)
def test_questions_about_the_board(game_of, text, value):
    assert game_of("2@.. / 71.o").value(text) == value


def test_dice_come_from_the_seed_and_fill_their_range(game_of):
    first, second = ([game.value("roll(6)") for _ in range(60)] for game in (game_of("."), game_of(".")))
    assert (first, set(first)) == (second, set(range(6)))


@pytest.mark.parametrize(
    ("effect", "result"),
    [
        ("v +2 * 3", 13),
        ("v -1 - 1", 7),
        ("v *2 + 1", 21),
        ("v /2", 3),
        ("v %4", 3),
        ("v = -v", -7),
        ("v += 1", 8),
    ],
)
def test_all_that_follows_the_sign_is_worked_out_first(game_of, effect, result):
    assert game_of(".", {"event": "start", "do": ["v = 7", effect]}).value("v") == result


def test_expressions_stand_for_times_and_in_words(game_of):
    words = "say '{v * 2} FOR {v - 1: NOBODY|RED|BLUE}' for (v + 5)"
    game = game_of(".", {"event": "start", "do": "v = 3"}, {"every": "v - 1", "do": ["w +1", words]})
    game.tick(6)
    assert (game.value("w"), game.banner) == (3, "6 FOR BLUE")


def test_words_may_leave_out_their_else(game_of):
    game = game_of(".", {"every": 0, "do": "say '<{7 if v}{8 if not v}{1 if v: A|B}>'"})
    game.tick()
    assert game.banner == "<8>"


def in_a_file(rule):
    return f"""
        levels = "o\\n"
        legend = {{ o = "tile" }}
        components = {{ value = {{ n = 1, name = "x" }} }}
        kinds.tile.value = true
        rules = [
          {rule},
        ]
    """


@pytest.mark.parametrize(
    ("rule", "fault", "message"),
    [
        ('{ when = "1 + scor > 2", do = "win" }', "scor", 'did you mean "score"'),
        ('{ who = "tile", when = "self.nn > 2", do = "win" }', "nn", 'did you mean "n"'),
        ('{ when = "cuont(tile) > 2", do = "win" }', "cuont", 'did you mean "count"'),
        ('{ when = "n > 2", do = "win" }', "n >", "as in self.n"),
        ('{ when = "self.n > 2", do = "win" }', "self", "add who"),
        ('{ when = "score > 1.5", do = "win" }', "1.5", "whole number"),
        ('{ when = "score ≥ 2", do = "win" }', "≥", "word processor"),
        ('{ when = "tile.name > 2", do = "win" }', "name", "holds text"),
        ('{ when = "hovered", do = "win" }', "hovered", "only looks and labels"),
        ('{ every = 1, do = "score +(1 + ]" }', "]", "has no place here"),
        ('{ match = "a:tile | emty", do = "win" }', "emty", 'did you mean "empty"'),
        ('{ match = "a:tile | a:any", do = "win" }', "a:any", "choose another"),
        ('{ match = "a:tile | any", into = "any | bb" }', "bb", "no kind or name"),
        ('{ match = "a:tile | any", into = "empty" }', "empty", "shape of its match"),
        ('{ match = "a:tile | any", into = "a | a" }', "a | a", "cannot go to two cells"),
        ('{ who = "tile", when = "self.kind == tile", do = "win" }', "self.k", "a is ruby"),
        ('{ every = 1, do = "score +1; win" }', ";", "write a list"),
        ('{ every = 1, do = "score +1, win" }', ", win", "as a list"),
        ('{ when = "score && lives", do = "win" }', "&", "write and"),
        ('{ action = "any", do = "win" }', '"any', "any_way"),
        ('{ every = 1, do = "a.n = 2" }', "a.n", "pass it to a step"),
        ('{ when = "tile.value", do = "win" }', "value", "self is value"),
        ('{ click = "tile", match = "self", way = "input", do = "win" }', '"input', "no direction"),
        ('{ every = 1, do = "run nothing" }', "nothing", "[steps]"),
    ],
)
def test_a_fault_has_its_line_and_column_and_a_remedy(faults, rule, fault, message):
    (said,) = faults(in_a_file(rule))
    assert said.startswith(f"game.toml:6:{3 + rule.index(fault, 5)}: error: ")
    assert message in said


@pytest.mark.parametrize(
    "text", ["(" * 900 + "1" + ")" * 900, "-" * 900 + "1", "not " * 400 + "1", "1+" * 50_000 + "1"]
)
def test_deep_or_long_expressions_are_refused(faults, text):
    (said,) = faults(in_a_file(f'{{ when = "{text}", do = "win" }}'))
    assert f"over {limits.NESTING} deep" in said or "over the limit of 2,000" in said


def test_a_long_sum_within_the_limit_is_worked_out(game_of):
    assert game_of(".").value("1+" * 990 + "1") == 991


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('{ every = 1, do = "score = 1 / score" }', "divides by 0"),
        ('{ when = "1 % (lives - 1) > 5", do = "win" }', "divides by 0"),
        ('{ every = 1, do = "score = roll(score)" }', "nothing to choose from"),
        ('{ match = "a:tile", repeat = true, do = "a.n = a.n * a.n + 2" }', "run away"),
        pytest.param(
            '{ match = "a:tile", repeat = true, do = "a.n = 1 - a.n" }',
            "never comes to rest, at 0,0",
            marks=pytest.mark.slow,
        ),
        ('{ every = 1, repeat = 1000000, do = "score +1" }', "never comes to rest"),
    ],
)
def test_trouble_in_play_names_the_rule(write, play, rule, message):
    with pytest.raises((GameError, LoadError), match=rf"game.toml:6\b.*{message}"):
        play(load_game(write("game.toml", in_a_file(rule)))).tick(61)


def test_a_cell_that_is_worked_out_is_a_place(game_of, seen):
    effects = [
        "spawn ruby at (width - 1, v + 1)",
        "move stone to (1, 0)",
        "spawn ruby at (9, 9)",
        "remove wall at (0, 1)",
    ]
    assert seen(game_of("o.. / ##.", {"event": "start", "do": effects})) == ".o. / .#r"


@pytest.mark.parametrize("marks", [{"perch": [1, 0]}, {"cells": {"perch": [1, 0]}}])
def test_landmarks_in_either_form(game_of, seen, marks):
    assert seen(game_of("..", {"event": "start", "do": "spawn ruby at perch"}, landmarks=marks)) == ".r"


@pytest.mark.parametrize(
    ("effect", "words"), [("say 'It's Ann's' for 5", "It's Ann's"), ("say 'HI'for 5", "HI")]
)
def test_an_apostrophe_in_a_word_is_text(game_of, effect, words):
    assert game_of(".", {"event": "start", "do": effect}).banner == words


def test_likely_mistakes_are_warned_of(write):
    text = in_a_file('{ who = "tile", touches = "edge", do = "score == 1" }') + 'kinds.gun.shooter = "tile"'
    said = " ".join(problem.message for problem in load_game(write("game.toml", text)).examine_all()[1])
    assert all(remedy in said for remedy in ("write bumps", "write =", "no key is set for fire"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("apart(hero, stone)", 2),
        ("apart(stone, stone)", 5),
        ("apart(hero, ruby) + 1", 1_000_001),
        ("count(stone if apart(stone, hero) < 3)", 1),
        ("count(stone if stone.x > 0)", 1),
        ("count(stone if stone on floor)", 1),
        ("count(stone if some stone on floor)", 2),
        ("count(stone if x == max(stone.x))", 1),
    ],
)
def test_a_kind_is_the_nearest_or_the_one_that_is_being_tested(game_of, text, value):
    assert game_of("o....O.@").value(text) == value


@pytest.mark.parametrize(
    "rule",
    [
        {"after": "level / 2", "do": "v +1"},
        {"after": "level * 0.5", "do": "v +1"},
        {"event": "start", "do": ["wait (level / 2)", "v +1"]},
        {"who": "ruby", "event": "expired", "do": "v +1"},
    ],
)
def test_a_time_is_not_rounded(game_of, rule):
    game = game_of("r", rule, clock="real", kinds={"ruby": {"lifetime": {"seconds": "level / 2"}}})
    game.until("v", 100)
    assert game.world.tick == 30
