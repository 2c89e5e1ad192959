"""The elementwise problems that are timed, and how ggml's library is asked for each."""

import functools
from ctypes import c_float, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .ggml import TYPES, Argument, Ggml, Operand
from .problems import Problem

UNARY = """abs sgn neg step relu floor ceil round trunc leaky_relu hardsigmoid hardswish exp expm1
elu tanh sigmoid silu gelu gelu_quick gelu_erf softplus sin xielu scale silu_back""".split()

# Where ggml's function isn't just ggml_OP(x). It passes xIELU's alphas through a softplus.
CALLS: dict[str, tuple[str, list[Argument]]] = {
    "leaky_relu": ("leaky_relu", [c_float(0.01), c_int(0)]),
    "scale": ("scale_bias", [c_float(0.3), c_float(0.7)]),
    "xielu": ("xielu", [c_float(-1.05), c_float(0.2), c_float(0.5), c_float(-1e-6)]),
}

STRIDES_IN_TENSOR = 48  # The offset of `nb` in ggml_tensor.


def problems(side: int) -> list[Problem]:
    """Each has about side^2 outputs. ggml's sin takes any view, which its activations don't."""
    n = side * side
    found = [Problem(op, {"n": n}) for op in UNARY]
    found += [Problem("silu", {"n": size}) for size in (n - 1, n // 64 + 3, 4099)]
    odd = side - 1
    found += [
        Problem("sin", {**view})
        for view in (
            {"n": n, "x_offset": 1, "y_offset": 3},
            {"n": n, "ne0": side, "x_stride1": 2 * side},
            {"n": odd * side, "ne0": odd, "x_stride1": side + 3},
            {"n": n, "ne0": 128, "ne1": 32, "x_stride1": n // 32, "x_stride2": 128},
            {"n": n, "ne0": side, "x_stride0": side, "x_stride1": 1},
            {"n": n, "x_stride0": 2},
        )
    ]
    found += [
        Problem("upscale", {"in0": old, "in1": old, "in2": 16, "out0": new, "out1": new})
        for old, new in ((side // 8, side // 4), (side // 6, side // 4 - 1), (side // 3, side // 4))
    ]
    return found


@dataclass(frozen=True)
class View(Operand):
    strides: tuple[int, ...] = ()  # In elements, innermost first.


def view_of(given: dict[str, int], dtype: str) -> View:
    """x, with the defaults of configs/_unary.yaml."""
    left, stride = given["n"], 1
    extents, strides = [], []
    for d in range(4):
        extents.append(given.get(f"ne{d}", left))
        strides.append(given.get(f"x_stride{d}", stride))
        left, stride = left // extents[d], strides[d] * extents[d]
    return View(tuple(reversed(extents)), dtype, tuple(strides))


@functools.lru_cache(maxsize=2)
def noise(dtype: str, count: int) -> NDArray[np.float32 | np.float16]:
    values = np.random.default_rng(0).uniform(-8, 8, 2**20 + 7).astype(TYPES[dtype][1])
    return np.resize(values, count)


class StridedGgml(Ggml):
    def _new_tensor(self, context: c_void_p, operand: Operand) -> c_void_p:
        tensor = super()._new_tensor(context, operand)
        if isinstance(operand, View) and tensor.value:
            size = np.dtype(TYPES[operand.dtype][1]).itemsize
            strides = (c_size_t * 4).from_address(tensor.value + STRIDES_IN_TENSOR)
            strides[:] = [size * stride for stride in operand.strides]
        return tensor

    def _fill(self, tensors: list[c_void_p], operand: Operand) -> None:
        size = self._bytes(tensors[0])
        values = noise(operand.dtype, size // np.dtype(TYPES[operand.dtype][1]).itemsize)
        for tensor in tensors:
            data = c_void_p(values.ctypes.data)
            self._call("backend_tensor_set", None, tensor, data, c_size_t(0), c_size_t(size))

    def time_problem(self, problem: Problem, dtype: str, runs: int) -> float | None:
        """Offsets are left out, which can only favour ggml."""
        given = {name: int(value) for name, value in problem.params.items()}
        if dtype not in TYPES or (problem.op == "upscale" and dtype != "f32"):
            return None
        if problem.op == "upscale":
            source = Operand((given["in2"], given["in1"], given["in0"]), dtype)
            extents = [given["out0"], given["out1"], given["in2"], 1]
            return self.time_us("interpolate", [source], [*map(c_int64, extents), c_int(0)], runs)
        function, arguments = CALLS.get(problem.op, (problem.op, []))
        operands = [view_of(given, dtype)] * (2 if problem.op == "silu_back" else 1)
        return self.time_us(function, operands, arguments, runs)
