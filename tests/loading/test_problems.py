import json

import pytest

HERO = 'levels = "@\\n"\nlegend."@" = "hero"\nkinds.hero = { look = "face", player = true }\n'


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (HERO.replace('"@\\n"', '"@?\\n"'), "unknown-character"),
        (HERO.replace('"@\\n"', '"@\\t \\t@\\n"'), "tab"),
        (HERO.replace('"@\\n"', '"@@\\n"') + 'check.exactly_one = "hero"', "flaw"),
        (HERO.replace('"@\\n"', '"none.txt"'), "no-file"),
        (HERO + "livs = 3", "misspelt"),
        (HERO + "qqqq = 3", "unknown-name"),
        (HERO + "lives = true", "wrong-type"),
        (HERO + "lives =", "not-toml"),
        (HERO + "size = [1000, 1000]", "over-limit"),
        (HERO + 'rules = [{ do = "win" }]', "invalid"),
    ],
)
def test_check_gives_each_problem_its_code(write, cli, text, code):
    [result] = json.loads(cli("check", write("g/game.toml", text), "--json").stdout)
    assert [each["code"] for each in result["problems"]] == [code]


def test_a_hint_is_given_only_when_the_name_is_not_a_misspelling(faults):
    near, far = faults(HERO + "kinds.a = { lok = true, qqqq = true }")
    assert near.endswith('did you mean "look"?')
    assert far.endswith("or declare it in tags or components")
