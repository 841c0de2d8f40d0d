"""Find a place for words over the board, where they hide the least."""

from ecs_games.scene.poses import GROUND_LAYER
from ecs_games.scene.scene import Scene

_FAVOURITE = 0.35
"""The share of the way down that is best, other things being equal."""
_BREATHING_ROWS = 2


def clear_row(scene: Scene) -> float:
    """Ground may be covered, and what is on a higher layer matters more."""
    left, top, width, height = scene.shown
    first, middle = round(top), left + (width - 1) / 2
    crowding = [0.0] * height
    for sprite in scene.sprites():
        if abs(sprite.x - middle) <= width / 4 + sprite.art.size / 2 and sprite.layer > GROUND_LAYER:
            reach = max((sprite.art.height or sprite.art.size) - 1, 0) / 2
            for row in range(round(sprite.y - reach) - first, round(sprite.y + reach) - first + 1):
                if 0 <= row < height:
                    crowding[row] += sprite.layer

    def cost(row: int) -> tuple[float, float, float]:
        near = crowding[max(row - _BREATHING_ROWS, 0) : row + _BREATHING_ROWS + 1]
        return crowding[row], any(near), abs(row + 0.5 - height * _FAVOURITE)

    return first + min(range(1, height - 1) or range(height), key=cost)
