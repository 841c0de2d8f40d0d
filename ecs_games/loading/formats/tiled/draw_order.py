"""Choose the drawing layer of each of a map's tiles, so that they cover each other as they do in Tiled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, cast

from ecs_games.board.hitboxes import kind_moves_freely
from ecs_games.components import Cell, Ground, Kind, Look, Player, Velocity
from ecs_games.loading.formats.declare import SCENERY

_OVER_GROUND, _OVER_THINGS, _OVER_MOVERS = 2, 4, 7
_MOST_DEPTHS = 128
"""Each height costs the window a call to draw, so a layer's overlaps are kept in order only this finely."""


class Item(NamedTuple):
    """What a tile or an object puts in its cell, for one of its kinds."""

    kind: Kind
    components: tuple[object, ...] = ()
    look: Look | None = None
    """Its tile, if it is drawn with that."""
    covers: Sequence[Cell] = ()
    """The cells in which the tile shows, counted from its own."""


class Items(NamedTuple):
    """One layer."""

    placed: list[tuple[Cell, Item]]
    render_order: tuple[int, int] | None
    """The way across and down in which they are drawn. Objects are drawn as they are listed."""


def moves(kind: Kind) -> bool:
    return bool(kind.find(Player) or kind.find(Velocity)) or kind_moves_freely(kind)


def stacked(layers: list[Items]) -> Iterator[tuple[Cell, Kind, tuple[object, ...]]]:
    """Scenery is drawn over what an earlier layer has in its cell, and over all if it is above the players."""
    top_player, top_ground = _top_layer_with(layers, Player), _top_layer_with(layers, Ground)
    beneath: dict[Cell, int] = {}

    @cache
    def at_height(look: Look, height: float) -> Look:
        # A fraction keeps the map's own order, between two of the game's layers.
        return replace(look, layer=cast(int, height))

    for at, layer in enumerate(layers):
        lowest = _OVER_MOVERS if at > top_player else _OVER_GROUND if at > top_ground else 0
        for (cell, (kind, components, look, _)), depth in zip(layer.placed, _depths(layer), strict=True):
            if look and kind is SCENERY:
                look = at_height(look, max(lowest, beneath.get(cell, 0)) + (at + 1 + depth) / (len(layers) + 1))
            elif not moves(kind):
                over = _OVER_GROUND if kind.find(Ground) else _OVER_THINGS
                beneath[cell] = max(beneath.get(cell, 0), over)
                if look and depth and look.layer is None:
                    look = at_height(look, over - 1 + depth)
            yield cell, kind, (*components, look) if look else components


def _top_layer_with(layers: list[Items], component: type) -> int:
    def has_one(layer: Items) -> bool:
        return any(item.kind is not SCENERY and item.kind.find(component) for _, item in layer.placed)

    return max((at for at, layer in enumerate(layers) if has_one(layer)), default=len(layers))


def _depths(layer: Items) -> list[float]:
    """For each item, from 0 up to 1: more than for any that it overlaps and is drawn after."""
    placed, depths = layer.placed, [0] * len(layer.placed)
    order = list(range(len(placed)))
    if layer.render_order:
        if not any(item.look and item.look.size_in_cells > 1 for _, item in placed):
            return [0.0] * len(placed)
        across, down = layer.render_order
        order.sort(key=lambda at: (placed[at][0][1] * down, placed[at][0][0] * across))
    piled: dict[Cell, int] = {}
    for at in order:
        (x, y), item = placed[at]
        cells = [(x + dx, y + dy) for dx, dy in item.covers]
        depths[at] = max((piled.get(cell, 0) for cell in cells), default=0)
        piled.update(dict.fromkeys(cells, depths[at] + 1))
    count = max(depths, default=0) + 1
    return [depth * _MOST_DEPTHS // count / _MOST_DEPTHS for depth in depths]
