#pragma once

#include <cstdint>

namespace vkbench {

// Rows of doubles, `stride` elements apart.
template <class Element>
struct Rows {
  Element* first;
  std::int64_t count;
  std::int64_t stride;
};

// c[i, j] is the dot product of row i of `a` and row j of `b`. It runs on the calling thread.
void multiply_rows(Rows<const double> a, Rows<const double> b, std::int64_t length, Rows<double> c);

}  // namespace vkbench
