import string

import pytest

from ecs_games.frontends.shared.art.font import BOX, strokes
from ecs_games.frontends.shared.frame import text
from ecs_games.scene.colors import WHITE

LATIN = string.ascii_letters + "ÀÉÎÕÜÇÑÅØÆßàéîõüçñåøæŁódźČřšůőűĞİıșțðþœ"
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊΐ"
CYRILLIC = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯҐЄІЇЎЂЈЉЊЋЏ"


@pytest.mark.parametrize(
    "letters", [LATIN, GREEK, CYRILLIC + CYRILLIC.lower(), string.digits + string.punctuation]
)
def test_every_letter_of_a_script_has_a_shape_of_its_own_inside_the_box(letters):
    shapes = [str(strokes(char)) for char in letters + "漢"]
    assert len(set(shapes)) == len(set(letters)) + 1
    left, top, width, height = BOX
    points = [point for char in letters for stroke in strokes(char) for point in stroke]
    assert all(left <= x <= left + width - 1 and top <= y <= top + height - 1 for x, y in points)


def test_an_accent_that_is_stored_apart_is_drawn_on_its_letter():
    """As in the names of files on a Mac."""
    assert text("Ło\u0301dz\u0301", 0, 0, 2, WHITE) == text("Łódź", 0, 0, 2, WHITE)
