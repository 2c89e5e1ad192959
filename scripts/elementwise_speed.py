#!/usr/bin/env python3
"""Times the elementwise kernels in each type, beside ggml's library if that is given."""

import argparse
import csv
import io
from pathlib import Path

from compare_peers import CHECKOUT, Row, sweep
from peers.elementwise import StridedGgml, problems


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csv", type=Path, required=True)
    parser.add_argument("--op", action="append", help="default: all")
    parser.add_argument("--side", type=int, default=8192, help="the root of a problem's size")
    parser.add_argument("--vkbench", type=Path, default=CHECKOUT / "build" / "vkbench")
    parser.add_argument("--ggml-library", type=Path, metavar="DIR", help="holds libggml-vulkan.so")
    parser.add_argument("--ggml-runs", type=int, default=50, help="nodes in each of its graphs")
    return parser.parse_args()


def summary(variants: list[Row]) -> Row:
    best = min(variants, key=lambda row: float(row["time_us"]))
    tuned = [f"{name[5:]}={value}" for name, value in best.items() if name.startswith("tune_")]
    return {
        "variant": " ".join(tuned),
        **{name: best[name] for name in ("time_us", "gb_per_s", "copy_pct")},
        "first_variant_us": variants[0]["time_us"],
    }


def main() -> None:
    arguments = parse_arguments()
    ggml = StridedGgml(arguments.ggml_library) if arguments.ggml_library else None
    with arguments.csv.open("w", newline="", buffering=1) as file:
        writer = None
        for problem in problems(arguments.side):
            if arguments.op and problem.op not in arguments.op:
                continue
            text = sweep(arguments.vkbench, problem.op, problem, "--dtype", "f32,f16,bf16")
            rows = list(csv.DictReader(io.StringIO(text)))
            for dtype in ("f32", "f16", "bf16"):
                variants = [row for row in rows if row["param_dtype"] == dtype]
                theirs = ggml.time_problem(problem, dtype, arguments.ggml_runs) if ggml else None
                row = {"op": problem.op, "problem": problem.describe(), "dtype": dtype}
                row |= summary(variants) | {"ggml_library_us": f"{theirs:.2f}" if theirs else ""}
                row |= {name: variants[0][name] for name in ("device", "driver")}
                if writer is None:
                    writer = csv.DictWriter(file, list(row))
                    writer.writeheader()
                writer.writerow(row)


if __name__ == "__main__":
    main()
