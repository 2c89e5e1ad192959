#include "sweep/variant_result.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "report/findings.h"

namespace vkbench {
namespace {

Fields fields_of(const std::vector<Setting>& settings) {
  Fields fields;
  for (const Setting& setting : settings) {
    fields.emplace_back(setting.name, setting.text);
  }
  return fields;
}

void merge(std::optional<Simulated>& so_far, const Simulated& next) {
  if (!so_far) {
    so_far = next;
    return;
  }
  so_far->most_iterations = std::max(so_far->most_iterations, next.most_iterations);
  if (so_far->shortfall.empty()) {
    so_far->shortfall = next.shortfall;
    so_far->timed_out = next.timed_out;
  }
  if (so_far->remarks.empty()) {
    so_far->remarks = next.remarks;
  }
}

std::set<Note> notes_on(const VariantResult& result, const Row& row) {
  std::set<Note> notes;
  const Errors& errors = result.errors;
  // Truncation moves about half of all inexact results, and all the same way.
  if (errors.rounded_toward_zero > errors.count / 50 &&
      errors.rounded_away * 20 < errors.rounded_toward_zero) {
    notes.insert(Note::truncates);
  }
  if (result.repeats_differ && !result.met_properties) {
    notes.insert(Note::repeats_differ);
  }
  if (!result.skipped_inputs.empty()) {
    notes.insert(Note::skips_inputs);
  }
  const Simulated simulated = result.simulated.value_or(Simulated{});
  if (!simulated.shortfall.empty() ||
      (!result.is_judged() && row.device_kind == DeviceKind::simulator)) {
    notes.insert(Note::not_simulated);
  }
  for (const Finding& remark : simulated.remarks) {
    notes.insert(is_harmless(remark) ? Note::same_value_stores : Note::allowed);
  }
  const bool saw_all =
      result.simulated && simulated.coverage.simulated == simulated.coverage.workgroups;
  if (!result.preparation.unguarded.empty() && !saw_all) {
    notes.insert(Note::unguarded);
  }
  // A kernel that only reads beats a copy by a tenth on a GPU, and by more on a CPU.
  if (row.copy_pct > (row.device_kind == DeviceKind::cpu ? 250 : 125)) {
    notes.insert(Note::outruns_copy);
  }
  return notes;
}

void explain(const VariantResult& result, Row& row) {
  if (row.status == Status::ok) {
    const Simulated simulated = result.simulated.value_or(Simulated{});
    row.notes = notes_on(result, row);
    row.reason = describe(row.notes, {result.skipped_inputs, result.preparation.unguarded,
                                      simulated.shortfall, simulated.remarks, result.is_judged()});
  } else if (row.status == Status::wrong) {
    row.fault_kind = result.diagnosis.findings.front().kind;
    row.reason = describe(result.diagnosis);
  } else {
    row.fault_kind = result.fault_kind;
    row.reason = result.preparation.reason;
  }
}

}  // namespace

void VariantResult::fail(FaultKind kind, std::string reason) {
  preparation.status = Status::error;
  preparation.reason = std::move(reason);
  fault_kind = kind;
}

void VariantResult::require_whole(const Source& source) {
  if (status() != Status::ok || !simulated || simulated->shortfall.empty()) {
    return;
  }
  const std::string reason = simulated->shortfall + ", on input " + source.input;
  if (simulated->timed_out) {
    fail(FaultKind::timeout, reason);
  } else {
    preparation.status = Status::unsupported;
    preparation.reason = reason;
  }
}

void VariantResult::add(const Source& source, const Verdict& verdict,
                        Diagnosis::Occasion occasion) {
  data_hash = inputs.empty() ? source.hash : data_hash;
  add_once(inputs, source.input);
  input_errors.resize(inputs.size());
  input_errors[std::ranges::find(inputs, source.input) - inputs.begin()] += verdict.errors;
  errors += verdict.errors;
  writes_stray |= verdict.writes_stray;
  values_only &= verdict.values_only;
  repeats_differ |= verdict.repeats_differ;
  met_properties |= verdict.met_properties;
  if (verdict.simulated) {
    merge(simulated, *verdict.simulated);
  }
  if (verdict.findings.empty() || has_failed_on(source)) {
    return;
  }
  if (status() == Status::ok) {
    preparation.status = Status::wrong;
    diagnosis = {source.input, source.draw,
                 verdict.only_back_to_back ? occasion : Diagnosis::Occasion::single_run,
                 verdict.findings};
  } else {
    diagnosis.other_inputs.push_back(source.input);
  }
}

bool VariantResult::has_failed_on(const Source& source) const {
  return status() == Status::wrong &&
         (diagnosis.input == source.input || contains(diagnosis.other_inputs, source.input));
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
          .tolerance_override = options.tolerance_override,
          .cache = options.cache == CacheMode::cold ? "cold" : "hot",
          .seed = options.data.seed,
          .device = device.name,
          .device_kind = device.kind,
          .driver = device.driver,
          .spec_hash = spec_hash_of(spec, options)};
}

void record(const VariantResult& result, const Problem& problem, std::optional<double> copy_us,
            Row& row) {
  row.status = result.status();
  row.compiler = result.preparation.compiler;
  row.statistics = result.preparation.statistics;
  row.shader_hash = result.preparation.shader_hash;
  if (result.simulated) {
    row.coverage = result.simulated->coverage;
  }
  row.inputs = result.inputs;
  row.data_hash = result.inputs.empty() ? "" : format_hash(result.data_hash);
  for (const Errors& errors : result.input_errors) {
    row.input_errors.push_back({errors.largest.ulp, mean_ulp(errors)});
  }
  if (const Errors& errors = result.errors; errors.count > 0) {
    row.accuracy = {errors.largest.ulp, mean_ulp(errors), errors.tolerance_used,
                    errors.max_abs_error, errors.nmse()};
  }
  if (const auto& time = result.time) {
    const double us = time->us.median;
    row.time = {us, time->us.low, time->us.high, time->samples};
    for (const double share : time->pass_shares) {
      row.pass_us.push_back(share * us);
    }
    row.gb_per_s = static_cast<double>(problem.bytes_moved) / us / 1e3;
    if (problem.flops) {
      row.gflop_per_s = *problem.flops / us / 1e3;
    }
    if (copy_us) {
      row.copy_pct = *copy_us / us * 100;
    }
  }
  explain(result, row);
}

}  // namespace vkbench
