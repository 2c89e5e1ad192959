#include "sweep/binades.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/hash.h"
#include "numerics/encoding.h"

namespace vkbench {
namespace {

// The first of [low, high) for which `holds`, which is false and then true, is true.
template <class Predicate>
std::uint64_t first_where(std::uint64_t low, std::uint64_t high, Predicate holds) {
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// Values rise with their bits in a binade, or fall if they are negative floats.
Patterns within(Patterns all, DType type, double low, double high) {
  const std::uint64_t end = all.first + all.span;
  const double sign = from_bits(all.first, type) > from_bits(end - 1, type) ? -1 : 1;
  const auto value = [&](std::uint64_t bits) { return sign * from_bits(bits, type); };
  const auto [from, to] = std::minmax({sign * low, sign * high});
  const std::uint64_t first =
      first_where(all.first, end, [&, least = from](auto bits) { return value(bits) >= least; });
  return {first, first_where(first, end, [&, most = to](auto bits) { return value(bits) > most; }) -
                     first};
}

}  // namespace

std::uint64_t Patterns::at(std::uint64_t index) const {
  if (count == span || index == 0) {
    return first + index;
  }
  if (index == count - 1) {
    return first + span - 1;
  }
  const std::uint64_t start = index * span / count;
  const std::uint64_t length = (index + 1) * span / count - start;
  return first + start + hash_bytes(std::as_bytes(std::span(&index, 1)), seed + first) % length;
}

std::vector<Patterns> binades_of(DType type, const PatternChoice& choice) {
  if (Encoding{type}.bytes_for(1) > 4) {
    throw UserError("an f64 input has too many bit patterns to survey");
  }
  const std::uint64_t patterns = std::uint64_t{1} << (8 * Encoding{type}.bytes_for(1));
  const std::uint64_t length = is_integer(type) ? std::min<std::uint64_t>(patterns / 2, 1 << 23)
                                                : to_bits(2, type) - to_bits(1, type);
  std::vector<Patterns> binades;
  for (std::uint64_t first = 0; first < patterns; first += length) {
    const bool infinite = std::isinf(from_bits(first, type));
    binades.push_back({first, infinite ? 1 : length});
    if (infinite) {
      binades.push_back({first + 1, length - 1});
    }
  }
  if (choice.range) {
    // An end such as 0.1 means the float that is written so.
    const auto end = [&](double typed) { return is_integer(type) ? typed : round_to(typed, type); };
    for (Patterns& binade : binades) {
      binade = within(binade, type, end(choice.range->first), end(choice.range->second));
    }
    std::erase_if(binades, [](const Patterns& binade) { return binade.span == 0; });
  }
  std::uint64_t total = 0;
  for (const Patterns& binade : binades) {
    total += binade.span;
  }
  for (Patterns& binade : binades) {
    const std::uint64_t share =
        std::min(choice.sample.value_or(total), total) * binade.span / total;
    binade.count = std::min(std::max<std::uint64_t>(share, 2), binade.span);
    binade.seed = choice.seed;
  }
  std::ranges::stable_sort(binades, {}, [&](const Patterns& binade) {
    const double value = from_bits(binade.first + binade.span - 1, type);
    return std::isnan(value) ? std::pair(1, 0.0) : std::pair(0, value);
  });
  return binades;
}

}  // namespace vkbench
