import codecs

import pytest

from ecs_games import LoadError
from ecs_games.loading.text import decode

PICTURES = ["#@$.#\n", "#####\n#@$.#\n#####\n", "; café\r\n#\u00a0@ #\r\n", "#N 7×9 eater\nbo$2bo$3o!", "é\n"]
SAVINGS = [
    (b"", "utf-8"),
    (b"", "cp1252"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF8, "cp1252"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]


@pytest.mark.parametrize(("mark", "encoding"), SAVINGS)
@pytest.mark.parametrize("text", PICTURES)
def test_text_is_read_and_can_be_saved_as_it_was(text, mark, encoding):
    content = mark + text.encode(encoding)
    decoded = decode(content, "a.txt")
    assert (decoded.text, decoded.mark + decoded.text.encode(decoded.encoding)) == (text, content)


@pytest.mark.parametrize("text", ["", "@", "@\n", "#@", "P.", "█▓\n█@\n", "; 迷路\n#@#"])
def test_a_tiny_file_is_utf_8(text):
    assert decode(text.encode(), "a.txt").text == text


@pytest.mark.parametrize("byte", b"\x81\x8d\x8f\x90\x9d")
def test_a_byte_that_windows_leaves_undefined_does_not_spoil_the_rest(byte):
    assert decode(b"#@$.#\n;\xe9 " + bytes([byte]), "a.txt").text == f"#@$.#\n;é {chr(byte)}"


def test_a_binary_file_is_refused_by_name():
    with pytest.raises(LoadError, match=r"a\.png:1:1: error: this is not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png")
