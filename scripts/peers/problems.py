"""The problems that compare_peers.py times."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    op: str
    params: dict[str, int | float | str]

    def describe(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.params.items())


def matrices(op: str, shapes: list[tuple[int, int]], dtype: str = "f32") -> list[Problem]:
    return [Problem(op, {"rows": rows, "cols": cols, "dtype": dtype}) for rows, cols in shapes]


def masked(heads: int, rows: int, cols: int, **more: float | str) -> Problem:
    shape: dict[str, int | float | str] = {"heads": heads, "rows": rows, "cols": cols}
    return Problem("softmax_masked", shape | {"scale": 0.088} | more)


def strided(outer: int, axis: int, inner: int, **more: str) -> Problem:
    shape: dict[str, int | float | str] = {"outer": outer, "axis": axis, "inner": inner}
    return Problem("softmax_axis", shape | more)


STANDARD = matrices(
    "softmax",
    [
        (1048576, 32), (81920, 76), (262144, 128), (65536, 512), (1500, 1500), (30000, 1500),
        (16384, 2048), (8192, 4096), (4096, 8192), (4096, 12000), (2048, 16384), (1024, 32768),
        (512, 65536), (256, 131072), (32, 4096), (1, 32000), (1, 151936), (32, 151936),
    ],
)

ODD = matrices("softmax", [(435000, 77), (30000, 1501), (8192, 4097), (668, 50257), (668, 50256)])

FORMS = [
    *matrices("softmax", [(22370, 1500), (4096, 8192)], "f16"),
    *matrices("log_softmax", [(22370, 1500), (1049, 32000)]),
    *(masked(32, 1024, 1024, max_bias=8, has_sinks="true", dtype=t) for t in ("f32", "f16")),
    *(strided(64, 128, 4096, dtype=t) for t in ("f32", "f16")),
    strided(66, 1000, 512),
]

BACKWARD = matrices("softmax_back", [(30000, 1500), (4096, 12000)])

# The worst that a search turned up.
AWKWARD = [
    *matrices("softmax", [(11184811, 3), (3355444, 10), (1973791, 17)]),
    *matrices("softmax", [(435772, 77)], "f16"),
    *matrices("log_softmax", [(262, 128256)]),
    strided(2731, 4096, 3),
    strided(16, 4096, 512),
    strided(66, 1000, 512, dtype="f16"),
]

SUITES = {
    "standard": STANDARD,
    "backward": BACKWARD,
    "odd": ODD,
    "forms": FORMS,
    "awkward": AWKWARD,
}
