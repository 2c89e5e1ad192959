#!/usr/bin/env python3
"""Runs `vkbench accuracy` on each unary operation, ours and ggml's, and totals the binades."""

import argparse
import csv
import io
import math
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compare_peers import CHECKOUT, EXIT_WRONG, Row
from peers.elementwise import UNARY

GGML_SPECS = CHECKOUT / "configs" / "ggml"
GGML_PARAMS = {"scale": ["scale", "bias"], "xielu": ["alpha_n", "alpha_p", "beta", "eps"]}

# Left out for ggml, which promises no tolerance.
VERDICT = ("status", "tolerance_used", "failures")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csv", type=Path, required=True)
    parser.add_argument("--op", action="append", choices=UNARY, help="default: all")
    parser.add_argument("--sample", metavar="N", help="default: every bit pattern")
    parser.add_argument("--jobs", type=int, default=1, help="surveys at a time")
    parser.add_argument("--vkbench", type=Path, default=CHECKOUT / "build" / "vkbench")
    parser.add_argument(
        "--ggml-shaders", type=Path, metavar="DIR", help="survey these in place of ours"
    )
    return parser.parse_args()


def spec_of(op: str, ggml: bool, folder: Path) -> str:
    if not ggml:
        return op
    if (GGML_SPECS / f"{op}.yaml").exists():
        return f"ggml/{op}"
    text = (GGML_SPECS / "unary.yaml").read_text().replace("gelu", op)
    for number, param in enumerate(GGML_PARAMS.get(op, []), start=1):
        text = text.replace(f"param{number}: 0", f"param{number}: {param}")
    path = folder / f"{op}.yaml"
    path.write_text(text.replace("unary.comp", "scale.comp") if op == "scale" else text)
    return str(path)


def totals(binades: list[Row]) -> Row:
    """A wrong NaN or infinity makes its binade's maximum infinite; those are counted instead."""
    def total(column: str) -> int:
        return sum(int(row[column]) for row in binades)

    finite = [row for row in binades if math.isfinite(float(row["max_ulp"]))]
    worst = max(finite, key=lambda row: float(row["max_ulp"]))
    weighted = sum(float(row["mean_ulp"]) * int(row["finite_count"]) for row in binades)
    nans = sum(int(row["wrong_specials"]) for row in binades if "nan" in row["binade_low"])
    return {
        **{name: worst[name] for name in ("status", "max_ulp", "worst_input", "tolerance_used")},
        "mean_ulp": f"{weighted / total('finite_count'):.3g}",
        **{name: str(total(name)) for name in ("count", "failures", "wrong_specials")},
        "of_which_nan_inputs": str(nans),
    }


def survey(op: str, arguments: argparse.Namespace, folder: Path) -> Iterator[Row]:
    ggml = arguments.ggml_shaders is not None
    types = ["f32"] if ggml else ["f32", "f16", "bf16"]
    command = [str(arguments.vkbench), "accuracy", spec_of(op, ggml, folder), "--csv", "-"]
    command += ["--dtype", ",".join(types)]
    command += ["--has-grad", "false"] if op == "silu_back" else []
    command += ["-I", str(arguments.ggml_shaders)] if ggml else []
    command += ["--sample", arguments.sample] if arguments.sample else []
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != EXIT_WRONG:
        done.check_returncode()
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    for dtype in types:
        binades = [row for row in rows if row["param_dtype"] == dtype]
        machine = {name: binades[0][name] for name in ("device", "driver")}
        row = {"op": op, "dtype": dtype} | totals(binades) | machine
        yield {name: cell for name, cell in row.items() if not (ggml and name in VERDICT)}


def main() -> None:
    arguments = parse_arguments()
    operations = arguments.op or UNARY
    if arguments.ggml_shaders:
        operations = [op for op in operations if op != "leaky_relu"]
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(arguments.jobs) as pool,
        arguments.csv.open("w", newline="", buffering=1) as file,
    ):
        writer = None
        for rows in pool.map(lambda op: list(survey(op, arguments, Path(folder))), operations):
            if writer is None:
                writer = csv.DictWriter(file, list(rows[0]))
                writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main()
