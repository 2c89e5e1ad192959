#include "worker/sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/stopwatch.h"

namespace vkbench {
namespace {

constexpr double kPrecision = 0.005;
constexpr double kClearLoss = 1.1;
constexpr double kFarBehind = 2;
constexpr std::size_t kLeastSamples = 6;  // The fewest that give a median a 95% interval.
constexpr std::size_t kMostSamples = 1000;
constexpr double kLeastMicroseconds = 0.01;  // A coarse clock can read 0.

struct Progress {
  std::uint32_t runs = 1;
  std::vector<double> samples;
  Estimate us;
  double spent_us = 0;
  double wall_seconds = 0;  // With what a sample does outside its timestamps.
  bool done = false;
};

// Also finds how many runs make a sample. Each takes a turn at least: its first may compile code.
void warm_up(std::span<const Contender> contenders, const SamplingPolicy& policy,
             std::vector<Progress>& progress) {
  constexpr int kMostRounds = 2000;
  double spent_us = 0;
  for (int round = 0; round < kMostRounds && (round < 2 || spent_us < policy.warm_up_us); ++round) {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      Progress& state = progress[index];
      if (round == 1 && state.runs == 1 && contenders[index].role != Contender::Role::baseline) {
        continue;
      }
      const double us = std::max(contenders[index].sample(state.runs), kLeastMicroseconds);
      spent_us += us;
      state.runs = static_cast<std::uint32_t>(std::clamp<double>(
          std::ceil(policy.sample_us / us * state.runs), 1, contenders[index].max_runs));
    }
  }
}

double drift_of(std::span<const double> samples) {
  const Estimate early = estimate_median(samples.first(samples.size() / 2));
  const Estimate late = estimate_median(samples.last(samples.size() / 2));
  const bool apart = early.high < late.low || late.high < early.low;
  return apart && samples.size() >= 2 * kLeastSamples ? late.median / early.median - 1 : 0;
}

}  // namespace

std::vector<Measurement> sample_in_rounds(std::span<const Contender> contenders,
                                          const SamplingPolicy& policy) {
  using enum Contender::Role;
  std::vector<Progress> progress(contenders.size());
  warm_up(contenders, policy, progress);

  while (!std::ranges::all_of(progress, &Progress::done)) {
    double best_candidate = policy.best_us.value_or(std::numeric_limits<double>::infinity());
    double best_baseline = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      Progress& state = progress[index];
      if (!state.done) {
        const Stopwatch stopwatch(state.wall_seconds);
        const double us = std::max(contenders[index].sample(state.runs), kLeastMicroseconds);
        state.spent_us += us;
        state.samples.push_back(us / state.runs);
        state.us = estimate_median(state.samples);
      }
      if (const Contender::Role role = contenders[index].role; role != unranked) {
        double& best = role == baseline ? best_baseline : best_candidate;
        best = std::min(best, state.us.high);
      }
    }
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      Progress& state = progress[index];
      const Contender::Role role = contenders[index].role;
      const double best = role == baseline ? best_baseline : best_candidate;
      // A near loser's time is still worth a few more samples, if it is unsteady.
      const double behind = state.samples.size() < 4 * kLeastSamples ? kFarBehind : kClearLoss;
      const bool loses = role != anchor && role != unranked && state.us.low > best * behind;
      // Those that may win get twice the least, so that the winner isn't merely the luckiest.
      const bool may_win = role == anchor || state.us.low <= best * (1 + 4 * kPrecision);
      const bool precise =
          std::max(state.us.high - state.us.median, state.us.median - state.us.low) <=
              kPrecision * state.us.median &&
          state.samples.size() >= (may_win ? 2 : 1) * kLeastSamples;
      const bool capped = std::max(state.spent_us, state.wall_seconds * 1e6 / 4) >= policy.cap_us ||
                          state.samples.size() >= kMostSamples;
      state.done |= state.samples.size() >= kLeastSamples && (precise || loses || capped);
    }
  }

  std::vector<Measurement> measurements(progress.size());
  std::ranges::transform(progress, measurements.begin(), [](const Progress& state) {
    return Measurement{state.us, static_cast<std::int64_t>(state.samples.size()),
                       drift_of(state.samples)};
  });
  return measurements;
}

}  // namespace vkbench
