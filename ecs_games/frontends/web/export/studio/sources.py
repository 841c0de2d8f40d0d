"""Find the manual, the examples and the lessons: inside the package in a wheel, and else beside it."""

from pathlib import Path, PurePosixPath

PACKAGE = Path(__file__).resolve().parents[4]


def source(name: str) -> Path:
    """By its name in a checkout, such as "docs/games.md"."""
    top, *rest = PurePosixPath(name).parts
    packaged = PACKAGE / f"_{top}"
    return (packaged if packaged.is_dir() else PACKAGE.parent / top).joinpath(*rest)
