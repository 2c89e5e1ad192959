"""A row in one Triton program. It stands apart so that the rest loads without Triton."""

import triton  # type: ignore
import triton.language as tl  # type: ignore


@triton.jit  # type: ignore
def softmax(x: tl.tensor, y: tl.tensor, cols: tl.tensor, width: tl.constexpr) -> None:
    columns = tl.arange(0, width)
    inside = columns < cols
    places = tl.program_id(0) * cols + columns
    logits = tl.load(x + places, mask=inside, other=-float("inf"))
    weights = tl.exp(logits - tl.max(logits, axis=0))
    tl.store(y + places, weights / tl.sum(weights, axis=0), mask=inside)
