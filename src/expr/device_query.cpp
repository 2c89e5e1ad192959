#include "expr/device_query.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "expr/syntax.h"

namespace vkbench {

bool device_has(const Scope& scope, const std::string& feature, const Location& where) {
  if (scope.features && !scope.features->named.contains(feature)) {
    const auto near = nearest_name(feature, keys_of(scope.features->named));
    throw UserError(where, fmt::format("unknown feature '{}'; {}`vkbench devices --features` lists "
                                       "those that this build's Vulkan headers have",
                                       feature, near ? "did you mean '" + *near + "'? " : ""));
  }
  return !scope.features || scope.features->has(feature);
}

bool device_has_matrix(const Scope& scope, std::span<const Value> operands, const Location& where) {
  const std::int64_t m = as_integer(operands[0], where);
  const std::int64_t n = as_integer(operands[1], where);
  const std::int64_t k = as_integer(operands[2], where);
  const ScalarType factors = scalar_type_of(as_type(operands[3], where));
  const ScalarType sums = scalar_type_of(as_type(operands[4], where));
  const auto offers = [&](const MatrixShape& shape) {
    return shape.invocations == 0 && shape.fits(m, shape.m) && shape.fits(n, shape.n) &&
           shape.fits(k, shape.k) && shape.a == factors && shape.b == factors && shape.c == sums &&
           shape.result == sums;
  };
  return !scope.features || std::ranges::any_of(scope.features->matrices, offers);
}

}  // namespace vkbench
