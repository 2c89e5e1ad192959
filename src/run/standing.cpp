#include "run/standing.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "run/ring.h"

namespace vkbench {
namespace {

Fields fields_of(const std::vector<Setting>& settings) {
  Fields fields;
  for (const Setting& setting : settings) {
    fields.emplace_back(setting.name, setting.text);
  }
  return fields;
}

std::string reason_of(const Standing& standing) {
  std::vector<std::string> parts{standing.preparation.reason};
  if (standing.failed_inputs.size() > 1) {
    parts.push_back(fmt::format("also fails on {}",
                                fmt::join(std::span(standing.failed_inputs).subspan(1), ", ")));
  }
  if (standing.status() == Status::ok) {
    const Errors& errors = standing.errors;
    // Truncation moves about half of all inexact results, and all the same way.
    if (errors.rounded_toward_zero > errors.count / 50 &&
        errors.rounded_away * 20 < errors.rounded_toward_zero) {
      parts.emplace_back("results are truncated toward zero, not rounded to nearest");
    }
    if (standing.repeats_differ) {
      parts.emplace_back(fmt::format("{}, within tolerance", kRepeatsDiffer));
    }
    if (!standing.skipped_inputs.empty()) {
      parts.push_back(fmt::format("skips the inputs {}", fmt::join(standing.skipped_inputs, ", ")));
    }
  }
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

void Standing::fail(Status status, std::string reason) {
  preparation.status = status;
  preparation.reason = std::move(reason);
}

void Standing::add(const Source& source, const Judgement& judgement) {
  add_once(inputs, source.input);
  errors += judgement.errors;
  writes_stray |= judgement.writes_stray;
  values_only &= judgement.values_only;
  repeats_differ |= judgement.repeats_differ;
  if (judgement.fault.empty()) {
    return;
  }
  add_once(failed_inputs, source.input);
  if (status() == Status::ok) {
    fail(Status::wrong, fmt::format("input {}{}: {}", source.input,
                                    source.draw > 0 ? fmt::format(" (draw {})", source.draw) : "",
                                    judgement.fault));
  }
}

double mean_ulp(const Errors& errors) {
  return errors.ulp_sum / static_cast<double>(std::max<std::size_t>(errors.finite_count, 1));
}

std::string describe(const Problem& problem) { return describe(fields_of(problem.params)); }

std::string spec_hash_of(const Spec& spec, const RunOptions& options) {
  return format_hash(spec.hash ^ options.data.files_hash);
}

Row blank_row(const Spec& spec, const Problem& problem, const Variant& variant,
              const RunOptions& options, const DeviceInfo& device) {
  return {.op = spec.name,
          .kernel = spec.kernels[variant.kernel].name,
          .params = fields_of(problem.params),
          .tunables = fields_of(settings_of(spec, variant)),
          .cache = options.cache == CacheMode::cold ? "cold" : "hot",
          .seed = options.data.seed,
          .device = device.name,
          .driver = device.driver,
          .spec_hash = spec_hash_of(spec, options)};
}

void record(const Standing& standing, const Problem& problem, std::optional<double> copy_us,
            Row& row) {
  row.status = standing.status();
  row.reason = reason_of(standing);
  row.statistics = standing.preparation.statistics;
  row.shader_hash = standing.preparation.shader_hash;
  row.inputs = standing.inputs;
  if (const Errors& errors = standing.errors; errors.count > 0) {
    row.accuracy = {
        errors.largest.ulp, mean_ulp(errors), errors.tolerance_used, errors.max_abs_error,
        errors.squared_error_sum > 0 ? errors.squared_error_sum / errors.squared_reference_sum : 0};
  }
  if (const auto& time = standing.time) {
    const double us = time->us.median;
    row.time = {us, time->us.low, time->us.high, time->samples};
    row.gb_per_s = static_cast<double>(bytes_moved(problem.tensors)) / us / 1e3;
    if (problem.flops) {
      row.gflop_per_s = *problem.flops / us / 1e3;
    }
    if (copy_us) {
      row.copy_pct = *copy_us / us * 100;
    }
  }
}

}  // namespace vkbench
