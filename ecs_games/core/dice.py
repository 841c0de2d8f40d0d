"""Seeded random numbers."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


@dataclass(slots=True)
class Dice:
    """Seeded random numbers, by SplitMix64. Unlike `random`, its state is one number, and no Python release can
    change its results.
    """

    state: int = 0

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, and not including, `bound`."""
        if bound < 1:
            raise ValueError("there is nothing to choose from")
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((mixed ^ (mixed >> 31)) * bound) >> 64

    def chance(self, probability: float) -> bool:
        """True with this probability, from 0 to 1."""
        return self.below(2**32) < probability * 2**32

    def choice(self, options: Sequence[T]) -> T:
        """One of the options, at random."""
        return options[self.below(len(options))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle the list in place."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
