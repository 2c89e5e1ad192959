#include "numerics/compare.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <vector>

#include "numerics/convert.h"
#include "numerics/judge.h"
#include "numerics/parallel.h"
#include "numerics/vectorised.h"

namespace vkbench {
namespace {

constexpr std::size_t kBlock = 256;
constexpr std::size_t kPiece = 256 * kBlock;
constexpr double kClearlyMisrounded = 0.6;  // ULP

using Lanes = std::array<double, kBlock>;

// Doubles that aren't negative are ordered as their bits are, and a maximum of integers vectorises.
std::int64_t ordinal(double value) { return std::bit_cast<std::int64_t>(value); }

// Sums are kept for each lane, so that their order doesn't depend on the vector width.
struct alignas(64) Sums {
  Lanes ulp{};
  Lanes squared_error{};
  Lanes squared_reference{};
};

// Up to kBlock elements, as doubles, each with the one reference and tolerance that it is held to.
class Block {
 public:
  Block(const Comparison& comparison, const Judge& judge)
      : comparison_(comparison), judge_(judge) {}

  void load(std::size_t first) {
    first_ = first;
    size_ = std::min(kBlock, comparison_.expected.reference.size() - first);
    with_format(comparison_.type, [&](auto format) { load_results(format); });
    reference_ = &comparison_.expected.reference[first];
    allowed_ = tolerances(comparison_.expected, own_allowed_);
    if (comparison_.flushed) {
      take_nearer(&comparison_.flushed->reference[first],
                  tolerances(*comparison_.flushed, flushed_allowed_));
    }
  }

  // Names each element by the block's start, and leaves the floating-point sums in `sums`.
  Errors tally(Sums& sums) const {
    return vectorised([judged = verdicts(), this, size = size_, sum = &sums] {
      std::int64_t ulp = 0, used = 0, error = 0;
      std::size_t failures = 0, specials = 0, unwritten = 0, finite = 0, misrounded = 0,
                  short_of = 0;
      each_lane(size, [&](std::size_t i) {
        const Verdict verdict = judged(i);
        const bool failed = verdict.used > 1;
        const bool counts = verdict.error < kInfinity;
        const bool off = counts & (verdict.ulp > kClearlyMisrounded);
        ulp = std::max(ulp, ordinal(verdict.ulp));
        used = std::max(used, ordinal(verdict.used));
        error = std::max(error, ordinal(verdict.error));
        failures += failed;
        specials += failed & verdict.special;
        unwritten += failed & (poisoned_[i] != 0);
        finite += counts;
        misrounded += off;
        short_of += off & (std::abs(got_[i]) < std::abs(verdict.reference));
        const double finite_error = counts ? verdict.error : 0;
        const double reference = verdict.special ? 0 : verdict.reference;
        sum->ulp[i] += counts ? verdict.ulp : 0;
        sum->squared_error[i] += finite_error * finite_error;
        sum->squared_reference[i] += reference * reference;
      });
      Errors errors{size, failures, specials, unwritten};
      errors.largest = {.position = first_, .ulp = std::bit_cast<double>(ulp)};
      errors.tolerance_used = std::bit_cast<double>(used);
      errors.max_abs_error = std::bit_cast<double>(error);
      errors.finite_count = finite;
      if (judge_.is_narrow()) {
        errors.rounded_toward_zero = short_of;
        errors.rounded_away = misrounded - short_of;
      }
      if (failures > 0) {
        errors.first_failure = errors.last_failure = first_;
        errors.worst = errors.largest;
      }
      return errors;
    });
  }

  void mark_failures(std::uint8_t* failed) const {
    for_lanes(size_,
              [judged = verdicts(), failed](std::size_t i) { failed[i] = judged(i).used > 1; });
  }

  // Element by element, for the fields that name one.
  Errors locate() const {
    Errors errors;
    for (std::size_t i = 0; i < size_; ++i) {
      const Verdict verdict = verdicts()(i);
      Errors one{.count = 1, .tolerance_used = verdict.used};
      one.largest = {comparison_.first_position + first_ + i, got_[i], reference_[i], verdict.ulp,
                     verdict.special && !std::isfinite(reference_[i])
                         ? 0
                         : allowed_[i] / judge_.spacing(reference_[i])};
      if (verdict.used > 1) {
        one.first_failure = one.last_failure = one.largest.position;
        one.worst = one.largest;
      }
      errors += one;
    }
    return errors;
  }

 private:
  struct Verdicts {
    [[gnu::always_inline]] Verdict operator()(std::size_t i) const {
      return judge(block->got_[i], reference[i], allowed[i], block->poisoned_[i] != 0);
    }
    Judge judge;
    const Block* block;
    const double* reference;
    const double* allowed;
  };
  Verdicts verdicts() const { return {judge_, this, reference_, allowed_}; }

  template <class Format>
  void load_results(Format /*format*/) {
    using Bits = typename Format::Bits;
    const std::byte* const elements = &comparison_.got[first_ * sizeof(Bits)];
    const auto poison = static_cast<Bits>(comparison_.poison.value_or(0));
    const std::int64_t mark = comparison_.poison ? 1 : 0;
    for_lanes(size_, [=, this](std::size_t i) {
      const Bits bits = load_bits<Bits>(elements, i);
      got_[i] = Format::decode(bits);
      poisoned_[i] = bits == poison ? mark : 0;
    });
  }

  const double* tolerances(const Expectation& expected, Lanes& room) const {
    if (!expected.allowed.empty()) {
      return &expected.allowed[first_];
    }
    for_lanes(size_,
              [judge = judge_, reference = &expected.reference[first_], ulps = expected.ulps,
               out = room.data()](std::size_t i) { out[i] = judge.allowance(reference[i], ulps); });
    return room.data();
  }

  void take_nearer(const double* reference, const double* allowed) {
    for_lanes(size_, [this, usual = verdicts(),
                      flushed = Verdicts{judge_, this, reference, allowed}](std::size_t i) {
      const Verdict a = usual(i);
      const Verdict b = flushed(i);
      const bool a_fails = a.used > 1;
      const bool b_passes = b.used <= 1;
      const bool better = (a_fails & b_passes) | ((a_fails | b_passes) & (b.ulp < a.ulp));
      const std::array candidates{usual.reference[i], flushed.reference[i], usual.allowed[i],
                                  flushed.allowed[i]};
      own_reference_[i] = better ? candidates[1] : candidates[0];
      own_allowed_[i] = better ? candidates[3] : candidates[2];
    });
    reference_ = own_reference_.data();
    allowed_ = own_allowed_.data();
  }

  alignas(64) Lanes got_;
  std::array<std::int64_t, kBlock> poisoned_;
  Lanes own_reference_;
  Lanes own_allowed_;
  Lanes flushed_allowed_;
  const Comparison& comparison_;
  Judge judge_;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
  const double* reference_ = nullptr;
  const double* allowed_ = nullptr;
};

double total(const Lanes& lanes) { return std::accumulate(lanes.begin(), lanes.end(), 0.0); }

}  // namespace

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

Errors compare(const Comparison& comparison, std::span<std::uint8_t> failed) {
  const Judge judge(comparison.type);
  const std::size_t count = comparison.expected.reference.size();
  std::vector<Errors> pieces((count + kPiece - 1) / kPiece);
  parallel_pieces(count, kPiece, [&](std::size_t begin, std::size_t end) {
    Block block(comparison, judge);
    Sums sums;
    Errors errors;
    for (std::size_t first = begin; first < end; first += kBlock) {
      block.load(first);
      const Errors found = block.tally(sums);
      errors += found;
      if (!failed.empty() && found.failures % found.count == 0) {
        std::fill_n(&failed[first], found.count, found.failures != 0);
      } else if (!failed.empty()) {
        block.mark_failures(&failed[first]);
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
  Block block(comparison, judge);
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

std::optional<std::size_t> first_unusable_tolerance(std::span<const double> reference,
                                                    std::span<const double> allowed) {
  const std::size_t none = allowed.size();
  std::vector<std::size_t> firsts(none / kPiece + 1, none);
  parallel_pieces(allowed.size(), kPiece, [&](std::size_t begin, std::size_t end) {
    firsts[begin / kPiece] = vectorised([=] {
      std::size_t first = none;
      for (std::size_t i = begin; i < end; ++i) {
        const bool usable =
            ((allowed[i] >= 0) & (allowed[i] < kInfinity)) | !(std::abs(reference[i]) < kInfinity);
        first = std::min(first, i | (usable ? ~std::size_t{0} : 0));
      }
      return first;
    });
  });
  const std::size_t first = std::ranges::min(firsts);
  return first == none ? std::nullopt : std::optional(first);
}

}  // namespace vkbench
