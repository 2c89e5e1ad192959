#!/usr/bin/env python3
"""Times the built-in softmax kernels beside ggml, PyTorch and Triton, whichever are installed."""

import argparse
import csv
import io
import statistics
import subprocess
import sys
from collections.abc import Callable
from ctypes import c_float
from functools import partial
from pathlib import Path

from peers import cuda
from peers.ggml import Ggml, Operand
from peers.problems import SUITES, Problem

CHECKOUT = Path(__file__).resolve().parent.parent
EXIT_WRONG = 1

Row = dict[str, str]
Peer = Callable[[Problem], float | None]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csv", type=Path, required=True, help="where the comparison goes")
    parser.add_argument("--suite", choices=SUITES, action="append", help="default: all")
    parser.add_argument("--vkbench", type=Path, default=CHECKOUT / "build" / "vkbench")
    parser.add_argument("--ggml-library", type=Path, metavar="DIR", help="holds libggml-vulkan.so")
    parser.add_argument(
        "--ggml-shaders", type=Path, metavar="DIR", help="ggml's vulkan-shaders folder"
    )
    parser.add_argument("--no-cuda", action="store_true", help="leave out PyTorch and Triton")
    parser.add_argument("--sweeps", type=Path, metavar="DIR", help="keep every variant's row here")
    return parser.parse_args()


def sweep(vkbench: Path, spec: str, problem: Problem, *flags: str) -> str:
    settings = [f"--set={name}={value}" for name, value in problem.params.items()]
    command = [str(vkbench), spec, *settings, "--input", "uniform", "--csv", "-", *flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != EXIT_WRONG:
        done.check_returncode()
    return done.stdout


def rows_of(sweep_csv: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(sweep_csv)))


def fastest(sweep_csv: str) -> Row | None:
    timed = [row for row in rows_of(sweep_csv) if row["time_us"]]
    return min(timed, key=lambda row: float(row["time_us"])) if timed else None


def matrix_of(problem: Problem, *ops: str) -> tuple[int, int] | None:
    """The shape, if the problem is one of these operations in f32, which every peer has."""
    if problem.op in ops and problem.params["dtype"] == "f32":
        return int(problem.params["rows"]), int(problem.params["cols"])
    return None


def ggml_shader_us(vkbench: Path, folder: Path, problem: Problem) -> float | None:
    if matrix_of(problem, "softmax", "softmax_back") is None:
        return None
    spec = f"ggml/{problem.op}"
    best = fastest(sweep(vkbench, spec, problem, "-I", str(folder), "--time-wrong"))
    return float(best["time_us"]) if best else None


def ggml_library_us(ggml: Ggml, problem: Problem) -> float | None:
    if shape := matrix_of(problem, "softmax"):
        return ggml.time_us("soft_max", [Operand(shape)])
    if shape := matrix_of(problem, "softmax_back"):
        return ggml.time_us("soft_max_ext_back", [Operand(shape)] * 2, [c_float(1), c_float(0)])
    return None


def on_softmax(time_us: Callable[[int, int], float | None], problem: Problem) -> float | None:
    shape = matrix_of(problem, "softmax")
    return time_us(*shape) if shape else None


def find_peers(arguments: argparse.Namespace) -> dict[str, Peer]:
    peers: dict[str, Peer] = {}
    if arguments.ggml_library:
        peers["ggml_library"] = partial(ggml_library_us, Ggml(arguments.ggml_library))
    if arguments.ggml_shaders:
        peers["ggml_shader"] = partial(ggml_shader_us, arguments.vkbench, arguments.ggml_shaders)
    if not arguments.no_cuda and (torch := cuda.load_torch()):
        peers["pytorch"] = partial(on_softmax, partial(cuda.pytorch_us, torch))
        peers["triton"] = partial(on_softmax, partial(cuda.triton_us, torch))
    return peers


def compare(problem: Problem, peers: dict[str, Peer], arguments: argparse.Namespace) -> Row:
    variants = sweep(arguments.vkbench, problem.op, problem)
    if arguments.sweeps:
        name = f"{problem.op} {problem.describe()}.csv".replace(" ", "_")
        (arguments.sweeps / name).write_text(variants)
    best = fastest(variants)
    if best is None:
        sys.exit(f"compare_peers: no variant is right for {problem.op} {problem.describe()}")
    tuned = [name for name, value in best.items() if name.startswith("tune_") and value]
    tunables = [f"{name.removeprefix('tune_')}={best[name]}" for name in tuned]
    row = {"op": problem.op, "problem": problem.describe()}
    row["variant"] = " ".join([best["kernel"], *tunables])
    row |= {name: best[name] for name in ("time_us", "copy_pct", "max_ulp")}
    row["failed_variants"] = str(sum(r["status"] in ("wrong", "error") for r in rows_of(variants)))
    for name, time_us in peers.items():
        microseconds = time_us(problem)
        row[f"{name}_us"] = "" if microseconds is None else f"{microseconds:.2f}"
    return row | {name: best[name] for name in ("device", "driver")}


def print_speedups(suite: str, rows: list[Row], peers: dict[str, Peer]) -> None:
    for name in peers:
        times = [(row[f"{name}_us"], row["time_us"]) for row in rows]
        if ratios := [float(theirs) / float(ours) for theirs, ours in times if theirs]:
            print(
                f"{suite}: {statistics.geometric_mean(ratios):.3f}x as fast as {name} by geometric"
                f" mean over {len(ratios)} problems, and at worst {min(ratios):.3f}x"
            )


def main() -> None:
    arguments = parse_arguments()
    peers = find_peers(arguments)
    print("Peers:", ", ".join(peers) or "none")
    if arguments.sweeps:
        arguments.sweeps.mkdir(parents=True, exist_ok=True)
    table: list[Row] = []
    for suite in arguments.suite or SUITES:
        first = len(table)
        for problem in SUITES[suite]:
            row = {"suite": suite} | compare(problem, peers, arguments)
            print(f"{problem.op} {problem.describe()}: {float(row['time_us']):.2f} us")
            table.append(row)
            # After each problem, so that an interrupted run keeps what it measured.
            with arguments.csv.open("w", newline="") as file:
                writer = csv.DictWriter(file, list(row))
                writer.writeheader()
                writer.writerows(table)
        print_speedups(suite, table[first:], peers)
    if any(row["failed_variants"] != "0" for row in table):
        sys.exit("compare_peers: some variants failed; see the column failed_variants")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare_peers: {error}")
