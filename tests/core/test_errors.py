import pickle

import pytest

from ecs_games.core.errors import UserCodeError, quoted, unknown, with_article


@pytest.mark.parametrize(
    ("name", "known", "remedy"),
    [
        ("GOST", ["wall", "ghost"], 'did you mean "ghost"?'),
        ("ghost", [], "this game has none"),
        ("ghost", "abcdefghijkl", "use one of a, b, c, d, e, f, g, h, i, j, k, l"),
        ("ghost", "abcdefghijklm", "use a, b, c, d, e, f, g, h, i, j, k, l or one of 1 more"),
        ("a\u2013b", ["a-b"], "it has an en dash, as word processors write; type a plain - in its place"),
    ],
)
def test_an_unknown_name_comes_with_a_remedy(name, known, remedy):
    assert unknown("kind", name, known) == f'no kind "{name}"; {remedy}'


def test_a_quotation_is_cut_to_forty_characters():
    assert [quoted("x" * 40), quoted("x" * 41)] == [f'"{"x" * 40}"', f'"{"x" * 37}..."']


def test_the_article_suits_the_noun():
    assert [with_article("Ant"), with_article("bee")] == ["an Ant", "a bee"]


def test_an_error_in_a_games_code_keeps_its_place_when_pickled():
    assert (
        str(pickle.loads(pickle.dumps(UserCodeError("it is wrong", "parts.py", 3))))
        == "parts.py:3: it is wrong"
    )
