#include "report/verdict.h"

#include <algorithm>
#include <cmath>

namespace vkbench {
namespace {

constexpr double kGpuNoise = 0.01;
constexpr double kCpuNoise = 0.3;  // At least: it shares its cores with all else that runs.

bool is_on_cpu(const Row& row) { return row.device_kind == DeviceKind::cpu; }

// The median width of a run's intervals on a CPU, as a logarithm. A busy host shows in most rows,
// while one row's few samples can agree by luck.
double cpu_spread(std::span<const Row> rows) {
  std::vector<double> widths;
  for (const Row& row : rows) {
    if (row.time && row.time->low_us > 0 && is_on_cpu(row)) {
      widths.push_back(std::log(row.time->high_us / row.time->low_us));
    }
  }
  const auto middle = widths.begin() + (std::ssize(widths) - 1) / 2;
  std::nth_element(widths.begin(), middle, widths.end());
  return widths.empty() ? 0 : *middle;
}

std::optional<TimeRatio> ratio_of(const Side& before, const Side& after,
                                  const CompareOptions& options, const RunNoise& noise) {
  const bool alike =
      before.row->device == after.row->device && before.row->cache == after.row->cache;
  if (!before.time || !after.time || before.time->us <= 0 || after.time->us <= 0 ||
      !(alike || options.across)) {
    return std::nullopt;
  }
  const Timing& old = *before.time;
  const Timing& now = *after.time;
  const double between =
      std::log1p(std::max(noise.on_device_of(*before.row), noise.on_device_of(*after.row)));
  // The three sources of noise are independent, so their logarithms add in quadrature.
  const auto reach = [&](double a, double b) {
    return std::exp(
        std::sqrt(std::pow(std::log(a), 2) + std::pow(std::log(b), 2) + between * between));
  };
  const double value = now.us / old.us;
  return TimeRatio{value, value / reach(now.us / std::max(now.low_us, 0.0), old.high_us / old.us),
                   value * reach(now.high_us / now.us, old.us / std::max(old.low_us, 0.0))};
}

bool lost_accuracy(const Side& before, const Side& after) {
  if (!before.accuracy || !after.accuracy || !has_no_new_inputs(*before.row, *after.row)) {
    return false;
  }
  const auto grew = [&](double Accuracy::*error, double factor, double least) {
    const double old = *before.accuracy.*error;
    return *after.accuracy.*error > std::max(old * factor, old + least);
  };
  // With other data or another order of sums the worst element is a fresh draw. Where results
  // cancel its ULP error has no bound, so the share of the tolerance must grow too.
  if (before.row->seed != after.row->seed || before.row->notes.contains(Note::repeats_differ)) {
    return grew(&Accuracy::max_ulp, 2, 1) &&
           (before.accuracy->max_ulp < 1000 || grew(&Accuracy::tolerance_used, 2, 0));
  }
  return grew(&Accuracy::max_ulp, 1.25, 0.25) ||
         (before.row->inputs == after.row->inputs && grew(&Accuracy::mean_ulp, 1.5, 0.1));
}

Ruling verdict_on_status(const Side& before, const Side& after) {
  if (after.row == nullptr) {
    return Ruling::missing;
  }
  const Status status = after.row->status;
  if (has_failed(*after.row)) {
    return status == Status::wrong ? Ruling::wrong : Ruling::error;
  }
  if (before.row == nullptr) {
    return Ruling::added;
  }
  if (status == before.row->status) {
    return Ruling::same;
  }
  return status == Status::ok ? Ruling::fixed : Ruling::now_unsupported;
}

Ruling verdict_on_time(const TimeRatio& ratio, double threshold) {
  // Times are saved to 7 digits; a ratio that is the threshold but for those isn't past it.
  const double limit = (1 + threshold) * (1 + 1e-6);
  if (ratio.value > limit && ratio.low > 1) {
    return Ruling::slower;
  }
  if (ratio.high > limit) {
    return Ruling::noisy;
  }
  return ratio.value * limit < 1 && ratio.high < 1 ? Ruling::faster : Ruling::same;
}

}  // namespace

RunNoise::RunNoise(std::span<const Row> before, std::span<const Row> after,
                   std::optional<double> given)
    : gpu_(given.value_or(kGpuNoise)),
      cpu_(given.value_or(
          std::expm1(std::hypot(std::log1p(kCpuNoise), cpu_spread(before), cpu_spread(after))))) {}

double RunNoise::on_device_of(const Row& row) const { return is_on_cpu(row) ? cpu_ : gpu_; }

bool has_no_new_inputs(const Row& before, const Row& after) {
  return std::ranges::all_of(after.inputs, [&](const std::string& input) {
    return std::ranges::find(before.inputs, input) != before.inputs.end();
  });
}

Change judge(const Side& before, const Side& after, const CompareOptions& options,
             const RunNoise& noise) {
  Change change{.before = before, .after = after, .verdict = verdict_on_status(before, after)};
  if (change.verdict != Ruling::same || after.row->status != Status::ok) {
    return change;
  }
  change.ratio = ratio_of(before, after, options, noise);
  change.lost_accuracy = lost_accuracy(before, after);
  change.verdict =
      std::min(change.ratio ? verdict_on_time(*change.ratio, options.threshold) : Ruling::same,
               change.lost_accuracy ? Ruling::less_accurate : Ruling::same);
  return change;
}

}  // namespace vkbench
