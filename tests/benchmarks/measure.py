"""Timing two things against each other."""

from statistics import median
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    """One line of the report.

    A ratio of seconds; with no yardstick, an amount in MiB; with no limit either, a profile's seconds.
    """

    what: str
    limit: float | None
    ours: float
    yardstick: float | None = None

    @property
    def value(self):
        return self.ours if self.yardstick is None else self.ours / self.yardstick

    @property
    def holds(self):
        return self.limit is None or self.value <= self.limit

    def __str__(self):
        if self.limit is None:
            cells = f"{self.ours * 1000:.0f} ms", "", ""
        elif self.yardstick is None:
            cells = f"{self.value:.1f} MiB", f"{self.limit:g} MiB", ""
        else:
            sides = f"{_milliseconds(self.ours)} against {_milliseconds(self.yardstick)} ms"
            cells = f"{self.value:.{2 if self.value >= 0.1 else 3}f} ×", f"{self.limit:g} ×", sides
        return f"{self.what:<62}{cells[0]:>10}{cells[1]:>9}  {'' if self.holds else 'OVER':<5}{cells[2]}"


def _milliseconds(seconds):
    return f"{seconds * 1000:.3g}" if seconds < 0.1 else f"{seconds * 1000:.0f}"


def timed(run):
    start = perf_counter()
    run()
    return perf_counter() - start


def medians(rounds, *samplers):
    """Each sampler gives one time. They take turns, so that a busy moment falls on all alike."""
    samples = [[sampler() for sampler in samplers] for _ in range(rounds)]
    return [median(column) for column in zip(*samples, strict=True)]


def race(rounds, *runs):
    return medians(rounds, *(lambda run=run: timed(run) for run in runs))
