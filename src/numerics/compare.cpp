#include "numerics/compare.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "numerics/formats.h"
#include "numerics/parallel.h"
#include "numerics/simd.h"
#include "numerics/vectorised.h"
#include "numerics/wide_integers.h"

namespace vkbench {
namespace {

using namespace simd;

constexpr std::size_t kPiece = 128 * kJudgedLanes;

bool same_bits(const void* a, const void* b) {
  return a == b || (a != nullptr && b != nullptr && std::memcmp(a, b, sizeof(JudgedLanes)) == 0);
}

// A stretch of elements as doubles, each with the one reference and tolerance that it is held to.
class Block {
 public:
  explicit Block(const Comparison& comparison)
      : comparison_(comparison), rules_(rules_for(comparison.type)) {}

  void load(std::size_t first) {
    first_ = first;
    size_ = std::min(kJudgedLanes, comparison_.expected.reference.size() - first);
    with_format(comparison_.type, [&](auto format) { load_results(format); });
    lanes_ = lanes_for(comparison_.expected, usual_);
    if (comparison_.flushed) {
      take_nearer(lanes_for(*comparison_.flushed, flushed_));
    }
  }

  // Names each element by the block's start, and leaves the floating-point sums in `sums`.
  Errors tally(Sums& sums) const {
    const Tally tally = loops().tally(rules_, lanes_, sums);
    Errors errors{.count = size_,
                  .failures = tally.failures,
                  .wrong_specials = tally.wrong_specials,
                  .unwritten = tally.unwritten,
                  .largest = {.position = first_, .ulp = tally.max_ulp},
                  .tolerance_used = tally.max_used,
                  .max_abs_error = tally.max_error,
                  .finite_count = size_ - tally.wrong_specials,
                  .rounded_toward_zero = tally.toward_zero,
                  .rounded_away = tally.away};
    note_failure(errors);
    return errors;
  }

  void mark_failures(std::size_t failures, std::uint8_t* failed) const {
    if (failures == 0 || failures == size_) {
      std::fill_n(failed, size_, failures != 0);
      return;
    }
    const Verdicts verdicts = judge(lanes_);
    for_lanes(size_,
              [used = verdicts.used, failed](std::size_t i) { failed[i] = used[i] > 1 ? 1 : 0; });
  }

  // Element by element, for the fields that name one.
  Errors locate() const {
    const Verdicts verdicts = judge(lanes_);
    Errors errors;
    for (std::size_t i = 0; i < size_; ++i) {
      const double reference = lanes_.reference[i];
      Errors one{.count = 1,
                 .failures = verdicts.used[i] > 1 ? 1U : 0U,
                 .tolerance_used = verdicts.used[i]};
      one.largest = {comparison_.first_position + first_ + i, got_[i], reference, verdicts.ulp[i],
                     std::isfinite(reference) ? verdicts.allowed[i] / verdicts.unit[i] : 0};
      note_failure(one);
      errors += one;
    }
    return errors;
  }

 private:
  struct Room {
    JudgedLanes reference;
    JudgedLanes allowed;
  };

  static void note_failure(Errors& errors) {
    if (errors.failures > 0) {
      errors.first_failure = errors.last_failure = errors.largest.position;
      errors.worst = errors.largest;
    }
  }

  Verdicts judge(const JudgedBlock& lanes) const {
    Verdicts verdicts;
    loops().judge(rules_, lanes, verdicts);
    return verdicts;
  }

  // The last block is filled up with zeros, which meet each other at no error.
  void pad(JudgedLanes& lanes) const { std::fill(lanes + size_, std::end(lanes), 0.0); }

  template <class Format>
  void load_results(Format /*format*/) {
    using Bits = typename Format::Bits;
    const std::byte* const elements = &comparison_.got[first_ * sizeof(Bits)];
    const auto poison = static_cast<Bits>(comparison_.poison.value_or(0));
    const double mark = comparison_.poison ? 1 : 0;
    for_lanes(size_, [=, got = got_, poisoned = poisoned_](std::size_t i) {
      const Bits bits = load_bits<Bits>(elements, i);
      got[i] = Format::decode(bits);
      poisoned[i] = bits == poison ? mark : 0;
    });
    for (std::size_t line = 0; line < size_ * sizeof(Bits); line += 64) {
      const std::size_t ahead = (first_ + 2 * kJudgedLanes) * sizeof(Bits) + line;
      __builtin_prefetch(&comparison_.got[std::min(ahead, comparison_.got.size() - 1)]);
    }
    pad(got_);
    pad(poisoned_);
  }

  JudgedBlock lanes_for(const Expectation& expected, Room& room) const {
    const auto whole = [&](std::span<const double> values, JudgedLanes& padded) -> const double* {
      if (values.empty() || size_ == kJudgedLanes) {
        return values.empty() ? nullptr : &values[first_];
      }
      std::copy_n(&values[first_], size_, padded);
      pad(padded);
      return padded;
    };
    JudgedBlock lanes{got_, poisoned_, whole(expected.reference, room.reference),
                      whole(expected.allowed, room.allowed), expected.ulps};
    with_format(comparison_.type, [&]<class Format>(Format) {
      if constexpr (requires { Format::within_range(0); }) {
        for_lanes(kJudgedLanes, [from = lanes.reference, to = room.reference](std::size_t i) {
          to[i] = Format::within_range(from[i]);
        });
        lanes.reference = room.reference;
      }
    });
    return lanes;
  }

  // Takes the reference that an element passes against; if both or neither, the nearer.
  void take_nearer(const JudgedBlock& other) {
    if (lanes_.ulps == other.ulps && same_bits(lanes_.reference, other.reference) &&
        same_bits(lanes_.allowed, other.allowed)) {
      return;
    }
    const Verdicts a = judge(lanes_);
    const Verdicts b = judge(other);
    for (std::size_t i = 0; i < kJudgedLanes; ++i) {
      const bool better = std::pair(b.used[i] > 1, b.ulp[i]) < std::pair(a.used[i] > 1, a.ulp[i]);
      usual_.reference[i] = (better ? other : lanes_).reference[i];
      usual_.allowed[i] = (better ? b : a).allowed[i];
    }
    lanes_.reference = usual_.reference;
    lanes_.allowed = usual_.allowed;
  }

  alignas(64) JudgedLanes got_;
  JudgedLanes poisoned_;
  Room usual_;
  Room flushed_;
  const Comparison& comparison_;
  Rules rules_;
  JudgedBlock lanes_{};
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

double total(const JudgedLanes& lanes) { return std::accumulate(lanes, std::end(lanes), 0.0); }

}  // namespace

Errors compare(const Comparison& comparison, std::span<std::uint8_t> failed) {
  if (is_wide_integer(comparison.type)) {
    return compare_wide_integers(comparison, failed);
  }
  const std::size_t count = comparison.expected.reference.size();
  std::vector<Errors> pieces((count + kPiece - 1) / kPiece);
  parallel_pieces(count, kPiece, [&](std::size_t begin, std::size_t end) {
    Block block(comparison);
    Sums sums{};
    Errors errors;
    for (std::size_t first = begin; first < end; first += kJudgedLanes) {
      block.load(first);
      const Errors found = block.tally(sums);
      errors += found;
      if (!failed.empty()) {
        block.mark_failures(found.failures, &failed[first]);
      }
    }
    errors.ulp_sum = total(sums.ulp);
    errors.squared_error_sum = total(sums.squared_error);
    errors.squared_reference_sum = total(sums.squared_reference);
    pieces[begin / kPiece] = errors;
  });
  Errors errors;
  for (const Errors& piece : pieces) {
    errors += piece;
  }

  // So far each position is that of a block: look through those few again.
  Block block(comparison);
  const auto located = [&](std::size_t first) {
    block.load(first);
    return block.locate();
  };
  if (count > 0) {
    errors.largest = located(errors.largest.position).largest;
  }
  if (errors.worst) {
    errors.worst = located(errors.worst->position).worst;
    errors.first_failure = located(errors.first_failure).first_failure;
    errors.last_failure = located(errors.last_failure).last_failure;
  }
  return errors;
}

}  // namespace vkbench
