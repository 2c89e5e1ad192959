#include "numerics/wide_integers.h"

#include <numeric>
#include <vector>

#include "numerics/encoding.h"
#include "numerics/formats.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

Errors judge_element(const Comparison& comparison, const Expectation& expected, std::size_t at) {
  const Encoding encoding{comparison.type};
  const long double got = encoding.value_at(comparison.got, at);
  const long double reference = encoding.value_at(std::as_bytes(expected.reference), at);
  const auto error = static_cast<double>(std::abs(got - reference));
  const auto size = static_cast<double>(std::abs(reference));
  const double allowed = !expected.allowed.empty() ? expected.allowed[at]
                         : expected.ulps > 0       ? expected.ulps * F32::spacing(size) + 1
                                                   : 0;
  Errors one{.count = 1,
             .largest = {comparison.first_position + at, got, reference, error, allowed},
             .tolerance_used = error > 0 ? error / allowed : 0,
             .max_abs_error = error,
             .finite_count = 1,
             .ulp_sum = error,
             .squared_error_sum = error * error,
             .squared_reference_sum = size * size};
  if (error > allowed) {
    one.failures = 1;
    one.unwritten =
        load_bits<std::uint64_t>(comparison.got.data(), at) == comparison.poison ? 1 : 0;
    one.first_failure = one.last_failure = one.largest.position;
    one.worst = one.largest;
  }
  return one;
}

}  // namespace

Errors compare_wide_integers(const Comparison& comparison, std::span<std::uint8_t> failed) {
  constexpr std::size_t kElements = 1 << 16;
  const std::size_t count = comparison.expected.reference.size();
  std::vector<Errors> pieces(count / kElements + 1);
  parallel_pieces(count, kElements, [&](std::size_t begin, std::size_t end) {
    Errors errors;
    for (std::size_t at = begin; at < end; ++at) {
      Errors one = judge_element(comparison, comparison.expected, at);
      if (one.failures > 0 && comparison.flushed) {
        const Errors other = judge_element(comparison, *comparison.flushed, at);
        one = other.failures > 0 ? one : other;
      }
      if (!failed.empty()) {
        failed[at] = static_cast<std::uint8_t>(one.failures);
      }
      errors += one;
    }
    pieces[begin / kElements] = errors;
  });
  return std::accumulate(pieces.begin(), pieces.end(), Errors{},
                         [](Errors sum, const Errors& piece) { return sum += piece; });
}

}  // namespace vkbench
