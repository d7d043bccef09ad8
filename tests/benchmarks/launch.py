"""Starting the program, and the memory that it takes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from panfire.model.core.folders import data_folder
from tests.benchmarks.measure import Figure, medians
from tests.benchmarks.pages import picture
from tests.benchmarks.steps import STEPS

ROUNDS = 9
ACTIONS = 2_000


def _run(module, *arguments):
    """The seconds until it painted, and the numbers that it printed afterwards."""
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    # An installed program has its bytecode, whatever this checkout has. Both sides keep theirs in the same place.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(data_folder() / "bytecode")}
    root, start = Path(__file__).parents[2], perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root, env=os.environ | bytecode) as child:
        assert child.stdout.readline().strip() == b"painted"
        return perf_counter() - start, [float(word) for word in child.stdout.read().split()]


def launch(files):
    runs = [("bare",), ("launched", files["sample"], -1), ("launched", "", 0)]
    runs += [("launched", path, 0) for path in files.values()]
    samplers = [lambda run=run: _run(*run)[0] for run in runs]
    medians(1, *samplers)  # warms the disk cache and the bytecode
    bare, first_frame, start_page, sample, *larger = medians(ROUNDS, *samplers)
    yield Figure("launch: first painted frame / bare script", 0.4, first_frame, bare)
    yield Figure("launch: usable start page / bare script", 0.8, start_page, bare)
    yield Figure("launch: usable sample / bare script", 1.5, sample, bare)
    yield from _profile(files["sample"])
    for size, time in zip(list(files)[1:], larger, strict=True):
        yield Figure(f"launch: {size} / sample", 1.2, time, sample)


def _profile(path):
    """Where the time of a launch goes."""
    runs = [_run("steps", path) for _ in range(ROUNDS)]
    yield from (Figure(f"  {step}", None, median(times[at] for _, times in runs)) for at, step in enumerate(STEPS))


def memory(files, scratch):
    if sys.platform != "linux":
        return
    (chart := scratch / "map.jpg").write_bytes(picture(Random(1), 4000, 3000))
    for size, path in files.items():
        copy = shutil.copyfile(path, scratch / f"memory-{path.name}")
        peak, growth, with_map = _run("launched", copy, ACTIONS, chart)[1]
        copy.unlink()
        yield Figure(f"memory: peak, {size}, every page and {ACTIONS:,} attacks", 180, peak)
        yield Figure(f"memory: growth over the last {ACTIONS // 2:,} of them", 3, growth)
        yield Figure("memory: peak after that, with a map on both screens", 260, with_map)
