"""ggml's Vulkan back end, through libggml-base and libggml-vulkan as llama.cpp ships them."""

import ctypes
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack
from ctypes import c_bool, c_char_p, c_float, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import BATCHES, run_count, set_count

TYPES = {"f32": (0, np.float32), "f16": (1, np.float16)}

Argument = c_float | c_int | c_int64 | c_void_p


@dataclass(frozen=True)
class Operand:
    """A row-major input, filled with values that are uniform on [-8, 8]."""

    shape: tuple[int, ...]
    dtype: str = "f32"


class InitParams(ctypes.Structure):
    _fields_ = [("mem_size", c_size_t), ("mem_buffer", c_void_p), ("no_alloc", c_bool)]


class Ggml:
    def __init__(self, folder: Path, device: int = 0) -> None:
        self._base = ctypes.CDLL(str(folder / "libggml-base.so.0"), ctypes.RTLD_GLOBAL)
        vulkan = ctypes.CDLL(str(folder / "libggml-vulkan.so.0"))
        if device >= vulkan.ggml_backend_vk_get_device_count():
            raise OSError(f"ggml sees no Vulkan device {device}")
        vulkan.ggml_backend_vk_init.restype = c_void_p
        self._backend = c_void_p(vulkan.ggml_backend_vk_init(c_size_t(device)))
        self.version: str = self._call("version", c_char_p).decode()

    def time_us(
        self,
        function: str,
        operands: Sequence[Operand],
        arguments: Sequence[Argument] = (),
        runs: int = 200,
    ) -> float | None:
        """The time of `ggml_FUNCTION(context, *operands, *arguments)`, if the back end has it.

        It is the host's time for a graph of at least `runs` such nodes, over their number.
        """
        with ExitStack() as cleanup:
            context = self._pointer("init", InitParams(64 * 2**20, None, True))
            cleanup.callback(self._call, "free", None, context)

            def new_set() -> list[c_void_p]:
                inputs = [self._new_tensor(context, operand) for operand in operands]
                return [self._pointer(function, context, *inputs, *arguments), *inputs]

            first = new_set()
            if not self._call("backend_supports_op", c_bool, self._backend, first[0]):
                return None
            count = set_count(sum(self._bytes(tensor) for tensor in first))
            sets = [first] + [new_set() for _ in range(count - 1)]
            cleanup.callback(self._call, "backend_buffer_free", None, self._allocate(sets))
            for position, operand in enumerate(operands, start=1):
                self._fill([tensors[position] for tensors in sets], operand)
            outputs = [tensors[0] for tensors in sets]
            microseconds = self._time_graph(context, outputs, run_count(count, runs))
        return microseconds

    def _call(self, name: str, result: Any, *arguments: object) -> Any:
        function = getattr(self._base, f"ggml_{name}")
        function.restype = result
        return function(*arguments)

    def _pointer(self, name: str, *arguments: object) -> c_void_p:
        pointer = self._call(name, c_void_p, *arguments)
        if pointer is None:
            raise MemoryError(f"ggml_{name} failed")
        return c_void_p(pointer)

    def _bytes(self, tensor: c_void_p) -> int:
        return int(self._call("nbytes", c_size_t, tensor))

    def _new_tensor(self, context: c_void_p, operand: Operand) -> c_void_p:
        rank = len(operand.shape)
        extents = (c_int64 * rank)(*reversed(operand.shape))
        return self._pointer("new_tensor", context, TYPES[operand.dtype][0], rank, extents)

    def _allocate(self, sets: list[list[c_void_p]]) -> c_void_p:
        """Lays out all outputs, then all inputs, in one buffer.

        ggml puts a barrier only between nodes that share memory. So each output reaches a few bytes
        into the next, and the last into the first input.
        """
        alignment: int = self._call("backend_get_alignment", c_size_t, self._backend)
        places = []
        end = 0
        for output, *_ in sets:
            places.append((output, end))
            end += (self._bytes(output) - 1) // alignment * alignment
        for _, *inputs in sets:
            for tensor in inputs:
                places.append((tensor, end))
                end += -(-self._bytes(tensor) // alignment) * alignment
        buffer = self._pointer("backend_alloc_buffer", self._backend, c_size_t(end))
        base: int = self._call("backend_buffer_get_base", c_void_p, buffer)
        for tensor, offset in places:
            self._call("backend_tensor_alloc", c_int, buffer, tensor, c_void_p(base + offset))
        return buffer

    def _fill(self, tensors: list[c_void_p], operand: Operand) -> None:
        unit = np.random.default_rng(0).random(operand.shape, np.float32)
        values = (16 * unit - 8).astype(TYPES[operand.dtype][1])
        data, size = c_void_p(values.ctypes.data), c_size_t(values.nbytes)
        for tensor in tensors:
            self._call("backend_tensor_set", None, tensor, data, c_size_t(0), size)

    def _time_graph(self, context: c_void_p, outputs: list[c_void_p], runs: int) -> float:
        graph = self._pointer("new_graph_custom", context, c_size_t(3 * runs), c_bool(False))
        for output in outputs:
            self._call("build_forward_expand", None, graph, output)
        for run in range(len(outputs), runs):
            self._call("graph_add_node", None, graph, outputs[run % len(outputs)])

        def seconds() -> float:
            start = time.perf_counter()
            if self._call("backend_graph_compute", c_int, self._backend, graph) != 0:
                raise RuntimeError("ggml failed to compute its graph")
            return time.perf_counter() - start

        seconds()  # Compiles the pipelines.
        return statistics.median(seconds() for _ in range(BATCHES)) / runs * 1e6
