import string

import pytest

from ecs_games.frontends.shared.art.font import BOX, lacks, strokes
from ecs_games.frontends.shared.art.raster import picture_of
from ecs_games.frontends.shared.art.sources import Letter
from ecs_games.frontends.shared.art.system_fonts import drawn_by_system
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


def test_what_the_font_lacks_is_drawn_by_the_system_across_its_columns(lacking):
    if not drawn_by_system("漢"):
        lacking("a font with Chinese characters")
    quads = text("漢字A", 0, 0, 2, WHITE)
    first, second = (picture_of(quads[at].picture) for at in (0, 2))
    assert (first.size, quads[0].rect[2:], quads[-1].rect.width) == ((26, 26), (26, 26), 14)
    assert first != second
    assert first.getchannel("A").getbbox()[2] > 20


def test_what_no_font_has_is_a_box():
    assert picture_of(Letter("\U0010fff0", 2)) == picture_of(Letter("\ufffd", 2))


def test_the_font_knows_what_it_lacks():
    assert not any(map(lacks, LATIN + GREEK + CYRILLIC.lower() + " "))
    assert all(map(lacks, "漢が한♞½"))
