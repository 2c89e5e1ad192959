#!/usr/bin/env python3
"""Measures vkbench itself on a GPU: what a sweep costs, and how far its answers repeat."""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

Figures = Iterator[tuple[str, float]]

MAIN_JOB = "softmax --rows 30000 --cols 1500"
LONG_ROWS = "softmax --cols 32768 --input uniform --kernel long_rows"
WIDE_SPACE = (
    f"{LONG_ROWS} --rows 264 --block-size 32..1024:+32 --cache-size 0..40:+4 --num-iters 1..8"
)

# The same rows as the plain copy, but a second pass copies `again` of the data once more.
GATE_SPEC = """
name: gate
extends: probe/copy
inherit_kernels: true
kernels:
  vec4:
    tune: {block_size: [256], num_iters: [1]}
    passes:
      - groups: [blocks]
      - {where: AGAIN > 0, groups: [floor(blocks * AGAIN)]}
"""


@dataclass
class Run:
    seconds: float
    peak_mib: float  # Of the larger of its two processes, with the memory that they share.
    path: Path
    times: dict[str, float]  # By variant.


class Bench:
    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.folder = folder
        self.count = 0

    def run(self, words: str) -> Run:
        self.count += 1
        path = self.folder / f"{self.count}.csv"
        cold = {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"}
        command = [self.program, *words.split(), "--csv", str(path)]
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | cold)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        with path.open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["status"] == "ok"]
        times = {variant_of(row): float(row["time_us"]) for row in rows}
        return Run(seconds, usage.ru_maxrss / 1024, path, times)

    def compare(self, base: Run, new: Run) -> int:
        command = [self.program, "compare", str(base.path), str(new.path)]
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode


def variant_of(row: dict[str, str]) -> str:
    settings = [value for name, value in row.items() if name.startswith(("param_", "tune_"))]
    return " ".join([row["kernel"], *settings])


def winner(run: Run) -> str:
    return min(run.times, key=lambda variant: run.times[variant])


def spread(values: list[float]) -> float:
    return 100 * (max(values) / min(values) - 1)


def sweep(bench: Bench) -> Figures:
    runs = [bench.run(f"{MAIN_JOB} --input uniform") for _ in range(5)]
    count = len(runs[0].times)
    each = statistics.median(run.seconds for run in runs) / count
    yield "variants", count
    yield "ms a variant, median of 5 runs", 1e3 * each
    full = bench.run(MAIN_JOB)
    with full.path.open(newline="") as file:
        further = next(csv.DictReader(file))["inputs"].count("|")
    yield "ms a variant for each further input", 1e3 * (full.seconds / count - each) / further
    spreads = [spread([run.times[variant] for run in runs]) for variant in runs[0].times]
    yield "% between the 5 runs, median variant", statistics.median(spreads)
    yield "% between the 5 runs, worst variant", max(spreads)
    yield "variants over 1% between the 5 runs", sum(value > 1 for value in spreads)
    yield "% between the 5 winners", spread([runs[0].times[winner(run)] for run in runs])


def gate(bench: Bench) -> Figures:
    same = "softmax --rows 1500,8192 --cols 1500 --input uniform --kernel registers"
    runs = [bench.run(same) for _ in range(21)]
    yield "alarms in 20 of identical code", sum(bench.compare(runs[0], r) != 0 for r in runs[1:])

    def copy(again: float) -> Run:
        spec = bench.folder / "gate.yaml"
        spec.write_text(GATE_SPEC.replace("AGAIN", str(again)))
        return bench.run(f"{spec} --bytes {2**27}")

    base = copy(0)
    slowed = [copy(0.115) for _ in range(20)]
    ratios = [run.times[winner(run)] / base.times[winner(base)] for run in slowed]
    yield "% slowdown planted", 100 * (statistics.median(ratios) - 1)
    yield "slowdowns caught of 20", sum(bench.compare(base, run) == 4 for run in slowed)


def search(bench: Bench) -> Figures:
    whole = bench.run(WIDE_SPACE)
    best = min(whole.times.values())
    yield "variants", len(whole.times)
    yield "variants within 2% of the best", sum(us <= 1.02 * best for us in whole.times.values())
    yield "s for all", whole.seconds
    budget = whole.seconds / 12
    runs = [bench.run(f"tune {WIDE_SPACE} --budget {budget} --seed {seed}") for seed in range(5)]
    yield "s of budget", budget
    yield "most variants tried in 5 searches", max(len(run.times) for run in runs)
    yield "% over the best, worst search", max(spread([best, whole.times[winner(r)]]) for r in runs)


def scale(bench: Bench) -> Figures:
    job = f"{LONG_ROWS} --cache-size 0..16:+4 --num-iters 1..4"
    for rows, sizes in [(128, "128"), (128, "128..416:+32"), (1280, "128"), (12800, "128")]:
        run = bench.run(f"{job} --rows {rows} --block-size {sizes}")
        yield f"s, {len(run.times)} variants of {rows} rows", run.seconds
        yield f"peak MiB, {len(run.times)} variants of {rows} rows", run.peak_mib


PARTS: dict[str, Callable[[Bench], Figures]] = {
    part.__name__: part for part in (sweep, gate, search, scale)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vkbench", default=str(Path(__file__).parents[1] / "build/vkbench"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--keep", type=Path, help="a folder for each run's results file")
    arguments = parser.parse_args()
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["part", "figure", "value"])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.vkbench, arguments.keep or Path(folder))
        for name in arguments.only:
            for figure, value in PARTS[name](bench):
                out.writerow([name, figure, f"{value:.4g}"])
                sys.stdout.flush()


if __name__ == "__main__":
    main()
