#include "worker/validator.h"

#include <algorithm>

#include "worker/findings.h"

namespace vkbench {

RunPoison Validator::run(const Executable& executable, PoisonKind kind) {
  RunPoison poison = runner_.fresh_poison(executable, kind);
  histories_[executable.job().id].poison = poison;
  runner_.run(executable, poison);
  return poison;
}

Verdict Validator::diagnose(const Executable& executable, const RunPoison& poison,
                            Readback readback, bool explain, bool with_cause) {
  Cause cause;
  std::vector<std::vector<std::uint8_t>> outputs;
  if (explain) {
    readback = runner_.inspector().inspect(
        executable, poison,
        {.values = true, .digest = true, .inputs = true, .failed_elements = true});
    if (std::exchange(keep_, Keep::none) != Keep::none) {
      outputs = runner_.inspector().outputs(runner_.workspace());
    }
    if (with_cause && readback.overwrites.empty()) {
      cause = find_cause(runner_, executable, poison, readback);
    }
  }
  if (!readback.overwrites.empty()) {
    inputs_were_changed_ |=
        std::ranges::count(readback.overwrites, FaultKind::input_changed, &Overwrite::kind) > 0;
    runner_.reload();
  }
  Verdict verdict = verdict_of(runner_.inspector().judge(), readback, cause);
  verdict.outputs = std::move(outputs);
  return verdict;
}

Verdict Validator::try_out(const Executable& executable, Trial trial, const Validate& request) try {
  const bool check_inputs = distrust_readonly_ || executable.may_write_inputs();
  Verdict verdict;
  std::optional<std::uint64_t> digest;
  std::vector<PoisonKind> kinds = request.poison.runs;
  for (std::size_t turn = 0; turn < kinds.size(); ++turn) {
    const RunPoison poison = run(executable, kinds[turn]);
    Checks checks{.values = !digest,
                  .digest = kinds.size() > 1 || request.will_repeat,
                  .inputs = check_inputs};
    Readback readback = runner_.inspector().inspect(executable, poison, checks);
    if (digest && readback.digest == *digest && readback.overwrites.empty()) {
      continue;  // The very bytes that have passed.
    }
    if (!std::exchange(checks.values, true)) {
      verdict.repeats_differ = true;
      readback = runner_.inspector().inspect(executable, poison, checks);
    }
    if (kinds[turn] == PoisonKind::nan && readback.total().unwritten > 0) {
      checks.poison_is_unwritten = false;
      if (runner_.inspector().inspect(executable, poison, checks).passed()) {
        kinds.push_back(kPoisonAfterNan);
        continue;
      }
    }
    if (!readback.passed()) {
      return diagnose(executable, poison, std::move(readback), trial.explain, true);
    }
    if (const Errors errors = readback.total();
        !digest || errors.largest.ulp > verdict.errors.largest.ulp) {
      verdict.errors = errors;
      verdict.met_properties = readback.met_properties;
    }
    if (checks.digest) {
      digest = readback.digest;
    }
  }
  if (digest && request.will_repeat) {
    histories_[trial.job].digests[runner_.case_id()] = *digest;
  }
  if (keep_ == Keep::all) {
    verdict.outputs = runner_.inspector().outputs(runner_.workspace());
  }
  if (request.poison.guard_probe) {
    const RunPoison poison = run(executable, *request.poison.guard_probe);
    if (Readback readback = runner_.inspector().inspect(executable, poison, {});
        !readback.passed()) {
      return diagnose(executable, poison, std::move(readback), trial.explain, true);
    }
  }
  return verdict;
} catch (const InvalidGrid& fault) {
  return fault.verdict();
}

// Reading the inputs back after every run would double the traffic. Those that shaders declare
// read-only are checked once, at the end; if one has changed, all is done again with full checks.
std::vector<Verdict> Validator::validate(const Validate& request, const Executables& executables) {
  runner_.load(request.data);
  inputs_were_changed_ = false;
  keep_ = request.keep;
  std::vector<Verdict> verdicts;
  for (const Trial& trial : request.trials) {
    verdicts.push_back(try_out(executables.at(trial.job), trial, request));
  }
  if (!distrust_readonly_ &&
      (inputs_were_changed_ || !runner_.inspector().inputs_intact(runner_.workspace()))) {
    distrust_readonly_ = true;
    runner_.reload();
    return validate(request, executables);
  }
  return verdicts;
}

std::vector<Verdict> Validator::repeat(const Repeat& request, const Executables& executables) {
  runner_.load(request.data);

  keep_ = request.keep;
  std::vector<Verdict> verdicts;
  verdicts.reserve(request.runs.size());
  for (const auto& [job, runs] : request.runs) {
    verdicts.push_back(check_repeated(executables.at(job), runs));
  }
  return verdicts;
}

Verdict Validator::check_repeated(const Executable& executable, std::uint32_t runs) try {
  const History history = histories_.at(executable.job().id);
  const std::size_t tensors = runner_.workspace().resources.size();
  RunPoison poison = runner_.fresh_poison(executable, kBackToBackPoison);
  std::ranges::copy(std::span(history.poison.each).subspan(tensors),
                    std::span(poison.each).subspan(tensors).begin());
  runner_.repeat(executable, poison, runs);

  Checks checks{.digest = true, .inputs = executable.may_write_inputs()};
  Readback readback = runner_.inspector().inspect(executable, poison, checks);
  const auto passed = history.digests.find(runner_.case_id());
  const bool comparable = passed != history.digests.end();
  if (comparable && readback.digest == passed->second && readback.overwrites.empty()) {
    return {};
  }
  checks.values = true;
  readback = runner_.inspector().inspect(executable, poison, checks);
  if (readback.passed()) {
    return {.errors = readback.total(), .repeats_differ = comparable};
  }
  // If one run alone goes wrong with this poison too, repetition isn't what is to blame.
  Verdict repeated = diagnose(executable, poison, std::move(readback), true, false);
  if (!repeated.writes_stray) {
    runner_.run(executable, poison);
    if (readback = runner_.inspector().inspect(executable, poison, checks); !readback.passed()) {
      return diagnose(executable, poison, std::move(readback), true, true);
    }
  }
  repeated.only_back_to_back = true;
  return repeated;
} catch (const InvalidGrid& fault) {
  return fault.verdict();
}

}  // namespace vkbench
