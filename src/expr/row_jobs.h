#pragma once

#include "expr/job.h"

// Jobs that take whole rows, the last axes of their operands, and so beat a statement's tiles.
namespace vkbench::tiles {

// Each operand has the axes of `product`, and then the one that is summed. Along an axis where it
// has one element, that one is repeated: `a` along the product's last, and `b` along the one
// before.
Job matrix_product_job(const Array& a, const Array& b, Array& product);

// `totals[..., n]` is the reduction of the first n terms of the row.
Job running_total_job(Op op, const Array& terms, Array& totals);

// `sorted` gets each row's keys in order, or for argsort_over their places.
Job sorting_job(Op op, const Array& keys, Array& sorted);

}  // namespace vkbench::tiles
