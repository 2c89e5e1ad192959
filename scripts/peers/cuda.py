"""PyTorch's softmax and a Triton one, each replayed from a CUDA graph."""

import statistics
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from . import BATCHES, run_count, set_count

TRITON_WIDEST_ROW = 32768


def load_torch() -> Any:
    """PyTorch, or None unless it is installed and has a GPU."""
    if find_spec("torch") is None:
        return None
    torch = import_module("torch")
    return torch if torch.cuda.is_available() else None


def time_us(torch: Any, run: Callable[[Any, Any], object], rows: int, cols: int) -> float:
    """The time of `run(x, y)` on f32 tensors."""
    sets = set_count(8 * rows * cols)
    runs = run_count(sets, 100)
    inputs = [torch.empty(rows, cols, device="cuda").uniform_(-8, 8) for _ in range(sets)]
    outputs = [torch.empty_like(x) for x in inputs]
    run(inputs[0], outputs[0])
    torch.testing.assert_close(outputs[0], inputs[0].double().softmax(1).float(), rtol=1e-4, atol=0)

    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for index in range(runs):
            run(inputs[index % sets], outputs[index % sets])

    def milliseconds() -> float:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        graph.replay()
        end.record()
        end.synchronize()
        return float(start.elapsed_time(end))

    milliseconds()
    return statistics.median(milliseconds() for _ in range(BATCHES)) / runs * 1e3


def pytorch_us(torch: Any, rows: int, cols: int) -> float:
    return time_us(torch, lambda x, y: torch.softmax(x, 1, out=y), rows, cols)


def triton_us(torch: Any, rows: int, cols: int) -> float | None:
    """One program to a row, at the better of two warp counts."""
    if find_spec("triton") is None or cols > TRITON_WIDEST_ROW:
        return None
    kernel = import_module(".triton_softmax", __package__).softmax
    width = 1 << (cols - 1).bit_length()

    def with_warps(warps: int) -> float:
        launch = kernel[(rows,)]
        return time_us(torch, lambda x, y: launch(x, y, cols, width, num_warps=warps), rows, cols)

    return min(with_warps(warps) for warps in {min(32, max(1, width // n)) for n in (256, 512)})
