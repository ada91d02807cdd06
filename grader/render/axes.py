"""An axis with round ticks. Floats are enough here: no mark depends on a plot."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Protocol

MOST_TICKS = 8
PLAIN_DIGITS = 7  # a longer label is written with a power of ten


class Scale(Protocol):
    def ticks(self) -> list[float]: ...
    def share(self, value: float) -> float: ...
    def label(self, tick: float, mark: str) -> str: ...


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @staticmethod
    def covering(values: Iterable[float], most_ticks: int = MOST_TICKS) -> "Axis":
        """Ticks at 1, 2 or 5 times a power of ten, and a margin so that no dot is cut."""
        numbers = list(values)
        low, high = min(numbers), max(numbers)
        size = max(abs(low), abs(high))
        margin = (high - low) * 0.06 if high - low > size * 1e-12 else size / 2 or 1.0
        low, high = low - margin, high + margin
        unit = 10.0 ** floor(log10((high - low) / most_ticks))
        step = next(k * unit for k in (1, 2, 5, 10, 20) if (high - low) / (k * unit) < most_ticks)
        return Axis(low, high, step)

    def ticks(self) -> list[float]:
        counts = range(ceil(self.low / self.step), floor(self.high / self.step) + 1)
        return [count * self.step for count in counts]

    def share(self, value: float) -> float:
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def label(self, tick: float, mark: str) -> str:
        last = floor(log10(self.step) + 1e-9)
        text = f"{tick:.{max(0, -last)}f}" if tick else "0"
        if len(text.lstrip("-")) > PLAIN_DIGITS:
            first = floor(log10(abs(tick)) + 1e-9)
            mantissa, power = f"{tick:.{max(0, first - last)}e}".split("e")
            text = min(text, f"{mantissa}e{int(power)}", key=len)
        return text.replace("-", "−").replace(".", mark)
