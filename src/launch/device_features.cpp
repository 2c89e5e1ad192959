#include "launch/device_features.h"

#include <fmt/format.h>

namespace vkbench {

bool MatrixShape::takes(const MatrixType& matrix, std::uint64_t workgroup_invocations) const {
  const auto is = [&](std::uint32_t rows, std::uint32_t columns, ScalarType type) {
    return type == matrix.component && fits(matrix.rows, rows) && fits(matrix.columns, columns);
  };
  if (invocations != (matrix.spans_workgroup ? workgroup_invocations : 0)) {
    return false;
  }
  return matrix.use == MatrixType::Use::a   ? is(m, k, a)
         : matrix.use == MatrixType::Use::b ? is(k, n, b)
                                            : is(m, n, c) || is(m, n, result);
}

std::string describe(const MatrixShape& shape) {
  return fmt::format(
      "{}{}x{}x{} {} * {} + {} -> {}{}", shape.flexible ? "multiples of " : "", shape.m, shape.n,
      shape.k, name_of(shape.a), name_of(shape.b), name_of(shape.c), name_of(shape.result),
      shape.invocations > 0 ? fmt::format(", in a workgroup of {}", shape.invocations) : "");
}

bool DeviceFeatures::has(std::string_view name) const {
  const auto found = named.find(name);
  return found != named.end() && found->second;
}

}  // namespace vkbench
