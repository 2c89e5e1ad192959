#include <algorithm>
#include <tuple>

#include "numerics/compare.h"

namespace vkbench {

Errors& Errors::operator+=(const Errors& other) {
  if (other.count > 0 && (count == 0 || other.largest.ulp > largest.ulp)) {
    largest = other.largest;
  }
  // Where nothing is allowed every failure is infinitely far past it, so the error breaks ties.
  if (other.worst && (!worst || std::tie(other.tolerance_used, other.worst->ulp) >
                                    std::tie(tolerance_used, worst->ulp))) {
    worst = other.worst;
  }
  count += other.count;
  failures += other.failures;
  wrong_specials += other.wrong_specials;
  unwritten += other.unwritten;
  first_failure = std::min(first_failure, other.first_failure);
  last_failure = std::max(last_failure, other.last_failure);
  tolerance_used = std::max(tolerance_used, other.tolerance_used);
  max_abs_error = std::max(max_abs_error, other.max_abs_error);
  finite_count += other.finite_count;
  ulp_sum += other.ulp_sum;
  squared_error_sum += other.squared_error_sum;
  squared_reference_sum += other.squared_reference_sum;
  rounded_toward_zero += other.rounded_toward_zero;
  rounded_away += other.rounded_away;
  return *this;
}

}  // namespace vkbench
