#include "sweep/search.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace vkbench {
namespace {

// These bound the cost of a step, whatever the size of the space.
constexpr std::size_t kMostEvidence = 320;
constexpr std::size_t kMostCandidates = 2048;

constexpr double kNoise = 0.02;
constexpr double kCuriosity = 1.0;  // In standard deviations.

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// A variant under a Gaussian process, which is conditioned one observation at a time: each adds a
// column to a Cholesky factor, of which `factor` is this variant's row.
struct Belief {
  std::size_t variant = 0;
  double mean = 0;
  double variance = 1;
  std::vector<double> factor;

  double promise() const { return mean - kCuriosity * std::sqrt(std::max(variance, 0.0)); }
};

}  // namespace

Search::Search(std::span<const Variant> variants, std::uint64_t seed)
    : untried_(variants.size()), random_(seed) {
  std::map<std::pair<std::size_t, std::size_t>, std::map<Value, double>> ranks;
  for (const Variant& variant : variants) {
    for (std::size_t tunable = 0; tunable < variant.values.size(); ++tunable) {
      ranks[{variant.kernel, tunable}][variant.values[tunable]] = 0;
    }
  }
  for (auto& [tunable, values] : ranks) {
    double rank = 0;
    for (auto& value : values) {
      value.second = rank++ / static_cast<double>(std::max<std::size_t>(values.size() - 1, 2));
    }
  }
  for (const Variant& variant : variants) {
    Point& point = points_.emplace_back(Point{variant.kernel, {}});
    for (std::size_t tunable = 0; tunable < variant.values.size(); ++tunable) {
      point.place.push_back(ranks[{variant.kernel, tunable}][variant.values[tunable]]);
    }
  }
  std::iota(untried_.begin(), untried_.end(), 0);
}

// Mostly smooth, with a part for a value being the very same: powers of two are often special.
double Search::likeness(std::size_t a, std::size_t b) const {
  if (points_[a].kernel != points_[b].kernel) {
    return 0;
  }
  double distance = 0;
  for (std::size_t tunable = 0; tunable < points_[a].place.size(); ++tunable) {
    const double apart = std::abs(points_[a].place[tunable] - points_[b].place[tunable]);
    distance += apart > 0 ? 0.05 + 0.8 * apart : 0;
  }
  return std::exp(-distance);
}

void Search::tell(std::size_t variant, std::optional<double> time) {
  results_.push_back({variant, time.value_or(INFINITY)});
  std::erase(untried_, variant);
}

// The fastest results and a sample of the rest, each with a score from its rank in place of its
// time, so that a few very slow variants can't hide the differences among the fast ones.
std::vector<Search::Result> Search::evidence() {
  std::vector<Result> ranked = results_;
  std::ranges::stable_sort(ranked, {}, &Result::time);
  for (std::size_t index = 0; index < ranked.size(); ++index) {
    const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(ranked.size());
    ranked[index].time = std::isinf(ranked[index].time) ? 1.5 : 4 * std::sqrt(share) - 2.5;
  }
  if (ranked.size() > kMostEvidence) {
    std::shuffle(ranked.begin() + kMostEvidence / 2, ranked.end(), random_);
    ranked.resize(kMostEvidence);
  }
  return ranked;
}

// Those most like the leaders, and a sample of the rest.
std::vector<std::size_t> Search::candidates() {
  std::ranges::shuffle(untried_, random_);
  if (untried_.size() <= kMostCandidates) {
    return untried_;
  }
  std::vector<Result> leaders(std::min<std::size_t>(results_.size(), 4));
  std::ranges::partial_sort_copy(results_, leaders, {}, &Result::time, &Result::time);
  std::vector<double> closeness(points_.size());
  for (const std::size_t variant : untried_) {
    for (const Result& leader : leaders) {
      closeness[variant] = std::max(closeness[variant], likeness(variant, leader.variant));
    }
  }
  std::vector<std::size_t> chosen = untried_;
  std::nth_element(chosen.begin() + kMostCandidates / 2, chosen.begin() + kMostCandidates,
                   chosen.end(),
                   [&](std::size_t a, std::size_t b) { return closeness[a] > closeness[b]; });
  chosen.resize(kMostCandidates);
  return chosen;
}

std::vector<std::size_t> Search::next(std::size_t count) {
  const std::vector<Result> known = evidence();
  std::vector<Belief> beliefs;
  beliefs.reserve(known.size() + kMostCandidates);
  for (const Result& result : known) {
    beliefs.push_back({result.variant});
  }
  for (const std::size_t variant : candidates()) {
    beliefs.push_back({variant});
  }
  const auto observe = [&](std::size_t at, double value) {
    const Belief seen = beliefs[at];
    const double scale = 1 / std::sqrt(seen.variance + kNoise);
    tbb::parallel_for(at + 1, beliefs.size(), [&](std::size_t index) {
      Belief& belief = beliefs[index];
      const double weight =
          (likeness(belief.variant, seen.variant) - dot(belief.factor, seen.factor)) * scale;
      belief.mean += weight * scale * (value - seen.mean);
      belief.variance -= weight * weight;
      belief.factor.push_back(weight);
    });
  };
  for (std::size_t index = 0; index < known.size(); ++index) {
    observe(index, known[index].time);
  }
  // Each pick is taken to turn out as predicted, which steers the next away from its neighbours.
  std::vector<std::size_t> picks;
  for (std::size_t at = known.size(); at < beliefs.size() && picks.size() < count; ++at) {
    const auto rest = std::span(beliefs).subspan(at);
    std::swap(rest.front(), *std::ranges::min_element(rest, {}, &Belief::promise));
    picks.push_back(rest.front().variant);
    observe(at, rest.front().mean);
  }
  return picks;
}

}  // namespace vkbench
