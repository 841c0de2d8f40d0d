"""Recognise a file of another format by how it starts, so that a message can say what it is."""

import re

_BINARY = {
    rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet|\.iwa)": ("a spreadsheet", "save it as CSV"),
    rb"PK\x03\x04.*(?:word/|opendocument\.text)": ("a word processor's document", "save it as plain text"),
    rb"PK\x03\x04": ("a ZIP archive", "unpack it, and name a file from it"),
    rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a": ("a compressed archive", "unpack it, and name a file from it"),
    rb"\xd0\xcf\x11\xe0": ("an Excel or Word file", "save it as CSV or plain text"),
    rb"%PDF-\d\.\d": ("a PDF", "copy its text into a plain text file"),
    rb"\x89PNG\r\n": ("a PNG image", ""),
    rb"\xff\xd8\xff[\xdb-\xef]": ("a JPEG image", ""),
    rb"GIF8[79]a": ("a GIF image", ""),
    rb"BM..\0\0\0\0\0\0": ("a BMP image", ""),
    rb"RIFF....WEBP": ("a WebP image", ""),
    rb"RIFF....WAVE": ("a WAV sound", ""),
    rb"ID3[\x02-\x04]|\xff[\xf3\xfb][\x10-\xef]": ("an MP3 sound", ""),
    rb"OggS\0": ("an Ogg sound", ""),
    rb"fLaC\0": ("a FLAC sound", ""),
    rb"\{\\rtf1": ("an RTF document", "save it as plain text: in TextEdit, use Format > Make Plain Text"),
    rb"version https://git-lfs": ("a Git LFS pointer", "fetch the real file with: git lfs pull"),
}
_AS_RLE = "open it in Golly, and save it as RLE"
_TEXT = {
    r"\[M2\]": ("a Life pattern in the macrocell format", _AS_RLE),
    r"#MCell\b": ("a Life pattern in the MCell format", _AS_RLE),
    r"x[spq]\d+_[0-9a-z]+\s*$": ("a Life pattern as an apgcode", "copy it as RLE"),
    r"(?i:<!doctype html|<html\b)": ("a web page (HTML)", "download the raw file, or copy out its text"),
    r'\{\s*"format":\s*"ecs-games replay"': ("a replay", "open it with: ecs-games replay FILE"),
    r'\{\s*"__header__".*LDtk': ("an LDtk project", "export it as a Tiled map"),
    r'(?:\[\s*)?\{\s*"\w+"\s*:': ("JSON", "draw the level in characters, or end a Tiled map's name in .tmj"),
    r"<\?xml\b": ("XML", "draw the level in characters, or end a Tiled map's name in .tmx"),
}
_LOOKED_AT = 4096


def binary_format(content: bytes) -> tuple[str, str] | None:
    """What it is, and how to make text of it, if that can be done."""
    start = content[:_LOOKED_AT]
    return next((found for mark, found in _BINARY.items() if re.match(mark, start, re.DOTALL)), None)


def text_format(text: str) -> tuple[str, str] | None:
    """What it is, and how to make a level of it."""
    start = text.lstrip()[:_LOOKED_AT]
    return next((found for mark, found in _TEXT.items() if re.match(mark, start, re.DOTALL)), None)
