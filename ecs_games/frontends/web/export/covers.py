"""Take the games' pictures at export, so that a page has them before it has played anything."""

import io
import math
from contextlib import suppress
from typing import Any

from PIL import Image

from ecs_games.frontends.shared.art.raster import picture_of
from ecs_games.frontends.shared.art.sources import Thumbnail
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.web.export.engine import Files
from ecs_games.scene.camera.view import View, clamp
from ecs_games.shell.screen import Cover
from ecs_games.shell.shelf.covers import take_cover
from ecs_games.shell.watched_game import WatchedGame

_FOCUS_PIXELS = 320
_REACH = (1.8, 1.75)
"""How many times as wide and as high as the focus a card may show, by its shape."""


def cover_of(watched: WatchedGame) -> Cover | None:
    # A fault in play is for `run` to report.
    with suppress(Exception):
        return next(filter(None, take_cover(watched)))
    return None


def poster(cover: Cover, width: int, height: int) -> bytes:
    """A PNG for the loading screen."""
    return _png(picture_of(Thumbnail(cover, width, height, THEMES["dark"])))


def shelf_cover(cover: Cover, folder: str) -> tuple[dict[str, Any], Files]:
    """A cover for the menu of games: its entry in the offer, and its PNG in each theme."""
    focus, bounds = cover.focus, cover.bounds
    width = min(math.ceil(focus.width * _REACH[0]), bounds.width)
    height = min(math.ceil(focus.height * _REACH[1]), bounds.height)
    left = clamp(focus.left + (focus.width - width) / 2, bounds.left, bounds.left + bounds.width - width)
    top = clamp(focus.top + (focus.height - height) / 2, bounds.top, bounds.top + bounds.height - height)
    part, cell = View(left, top, width, height), math.ceil(_FOCUS_PIXELS / max(focus.width, focus.height))
    whole = Cover(cover.sprites, cover.overlays, part, part)
    paths = {name: f"{folder}/{name}.png" for name in THEMES}
    files = {
        paths[name]: _png(picture_of(Thumbnail(whole, width * cell, height * cell, theme)))
        for name, theme in THEMES.items()
    }
    return {"bounds": part, "focus": focus, "is_dark": cover.dark, **paths}, files


def _png(picture: Image.Image) -> bytes:
    """With a palette, it is a third of the size."""
    content = io.BytesIO()
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(content, "PNG")
    return content.getvalue()
