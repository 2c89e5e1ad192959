#include "report/verdict.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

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

// Why a base's time has nothing to be set beside, or nothing.
std::string_view obstacle_to_times(const Side& before, const Side& after,
                                   const CompareOptions& options) {
  const Row& old = *before.row;
  const Row& now = *after.row;
  return !after.time                                   ? "the new run has no time"
         : before.time->us <= 0 || after.time->us <= 0 ? "a time is 0"
         : !options.across && old.device != now.device ? "the device differs"
         : !options.across && old.cache != now.cache   ? "the cache mode differs"
         : !timed_on_same_data(old, now)               ? "the times are on different data"
                                                       : "";
}

TimeRatio ratio_of(const Side& before, const Side& after, const RunNoise& noise) {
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

// The errors of `side` on just these of its inputs, where it has what it takes to tell. The mean is
// then that of the inputs' means.
std::optional<Accuracy> accuracy_on(const Side& side, const std::vector<std::string>& inputs) {
  const Row& row = *side.row;
  if (!side.accuracy || (inputs.size() == row.inputs.size() && row.input_errors.empty())) {
    return side.accuracy;
  }
  if (inputs.empty() || row.input_errors.empty()) {
    return std::nullopt;
  }
  Accuracy part{.tolerance_used = side.accuracy->tolerance_used};
  for (std::size_t index = 0; index < row.inputs.size(); ++index) {
    if (contains(inputs, row.inputs[index])) {
      part.max_ulp = std::max(part.max_ulp, row.input_errors[index].max_ulp);
      part.mean_ulp += row.input_errors[index].mean_ulp / static_cast<double>(inputs.size());
    }
  }
  return part;
}

// Nothing where the runs have no errors on the same inputs.
std::optional<bool> lost_accuracy(const Side& before, const Side& after) {
  std::vector<std::string> common = before.row->inputs;
  std::erase_if(common,
                [&](const std::string& input) { return !contains(after.row->inputs, input); });
  const bool same_inputs =
      common.size() == before.row->inputs.size() && common.size() == after.row->inputs.size();
  const std::optional<Accuracy> old = same_inputs ? before.accuracy : accuracy_on(before, common);
  const std::optional<Accuracy> now = same_inputs ? after.accuracy : accuracy_on(after, common);
  if (!old || !now) {
    return std::nullopt;
  }
  const auto grew = [&](double Accuracy::*error, double factor, double least) {
    return *now.*error > std::max(*old.*error * factor, *old.*error + least);
  };
  // With other data or another order of sums the worst element is a fresh draw. Where results
  // cancel its ULP error has no bound, so the share of the tolerance must grow too.
  if (before.row->seed != after.row->seed || before.row->notes.contains(Note::repeats_differ)) {
    return grew(&Accuracy::max_ulp, 2, 1) &&
           (old->max_ulp < 1000 || grew(&Accuracy::tolerance_used, 2, 0));
  }
  const bool like_means =
      same_inputs || before.row->input_errors.empty() == after.row->input_errors.empty();
  return grew(&Accuracy::max_ulp, 1.25, 0.25) ||
         (like_means && grew(&Accuracy::mean_ulp, 1.5, 0.1));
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
    return status == Status::ok ? Ruling::same : Ruling::nothing_to_compare;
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

Change judge(const Side& before, const Side& after, const CompareOptions& options,
             const RunNoise& noise) {
  Change change{.before = before, .after = after, .verdict = verdict_on_status(before, after)};
  if (change.verdict != Ruling::same) {
    return change;
  }
  const auto rule = [&](Ruling verdict) { change.verdict = std::min(change.verdict, verdict); };
  const auto leave_out = [&](Ruling verdict, std::string_view cause) {
    rule(verdict);
    change.not_compared_because = cause;
  };
  if (!before.time && after.time) {
    leave_out(Ruling::nothing_to_compare, "the base has no time");
  }
  const std::optional<bool> lost = lost_accuracy(before, after);
  change.lost_accuracy = lost.value_or(false);
  rule(change.lost_accuracy ? Ruling::less_accurate : Ruling::same);
  if (!lost && before.accuracy) {
    leave_out(Ruling::not_compared, "the runs have no errors on the same inputs");
  }
  if (before.time) {
    if (const std::string_view obstacle = obstacle_to_times(before, after, options);
        !obstacle.empty()) {
      leave_out(Ruling::not_compared, obstacle);
    } else {
      change.ratio = ratio_of(before, after, noise);
      rule(verdict_on_time(*change.ratio, options.threshold));
    }
  }
  return change;
}

}  // namespace vkbench
