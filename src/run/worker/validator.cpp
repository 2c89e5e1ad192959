#include "run/worker/validator.h"

#include <algorithm>

#include "run/worker/fault.h"

namespace vkbench {

Poison Validator::run(const Executable& executable, PoisonKind kind) {
  Poison poison = rig_.fresh_poison(executable, kind);
  histories_[executable.job().id].poison = poison;
  rig_.run(executable, poison);
  return poison;
}

Judgement Validator::condemn(const Executable& executable, const Poison& poison, Findings findings,
                             bool explain, std::optional<Save>& save, bool with_cause) {
  Cause cause;
  if (explain) {
    findings = rig_.inspector().inspect(
        executable, poison,
        {.values = true, .digest = true, .inputs = true, .failed_elements = true});
    if (save) {
      rig_.inspector().save(rig_.workspace(), std::exchange(save, std::nullopt)->directory);
    }
    if (with_cause && findings.overwrites.empty()) {
      cause = find_cause(rig_, executable, poison, findings);
    }
  }
  if (!findings.overwrites.empty()) {
    inputs_were_changed_ |=
        std::ranges::count(findings.overwrites, Overwrite::Kind::input, &Overwrite::kind) > 0;
    rig_.reload();
  }
  const Errors errors = findings.total();
  return {.errors = errors,
          .fault = describe_fault(executable, findings, cause),
          .writes_stray = !findings.overwrites.empty(),
          .values_only = findings.overwrites.empty() && errors.unwritten == 0};
}

Judgement Validator::try_out(const Executable& executable, Trial trial, const Validate& request,
                             std::optional<Save>& save) {
  const bool check_inputs = distrust_readonly_ || executable.may_write_inputs();
  Judgement judgement;
  std::optional<std::uint64_t> digest;
  std::vector<PoisonKind> kinds = request.poisons;
  for (std::size_t turn = 0; turn < kinds.size(); ++turn) {
    const Poison poison = run(executable, kinds[turn]);
    Checks checks{.values = !digest,
                  .digest = kinds.size() > 1 || request.will_repeat,
                  .inputs = check_inputs};
    Findings findings = rig_.inspector().inspect(executable, poison, checks);
    if (digest && findings.digest == *digest && findings.overwrites.empty()) {
      continue;  // The very bytes that have passed.
    }
    if (!std::exchange(checks.values, true)) {
      judgement.repeats_differ = true;
      findings = rig_.inspector().inspect(executable, poison, checks);
    }
    if (kinds[turn] == PoisonKind::nan && findings.total().unwritten > 0) {
      // A NaN passed on from an input can have the poison's bits. Finite poison settles it.
      checks.poison_is_unwritten = false;
      if (rig_.inspector().inspect(executable, poison, checks).passed()) {
        kinds.push_back(PoisonKind::highest);
        continue;
      }
    }
    if (!findings.passed()) {
      return condemn(executable, poison, std::move(findings), trial.explain, save, true);
    }
    if (const Errors errors = findings.total();
        !digest || errors.largest.ulp > judgement.errors.largest.ulp) {
      judgement.errors = errors;
    }
    if (checks.digest) {
      digest = findings.digest;
    }
  }
  if (digest && request.will_repeat) {
    histories_[trial.job].digests[rig_.case_id()] = *digest;
  }
  if (save && save->even_if_right) {
    rig_.inspector().save(rig_.workspace(), std::exchange(save, std::nullopt)->directory);
  }
  if (request.probe_guards) {
    const Poison poison = run(executable, PoisonKind::everyday);
    if (Findings findings = rig_.inspector().inspect(executable, poison, {}); !findings.passed()) {
      return condemn(executable, poison, std::move(findings), trial.explain, save, true);
    }
  }
  return judgement;
}

// Reading the inputs back after every run would double the traffic. Those that shaders declare
// read-only are checked once, at the end; if one has changed, all is done again with full checks.
std::vector<Judgement> Validator::validate(const Validate& request,
                                           const Executables& executables) {
  rig_.load(request.data);
  inputs_were_changed_ = false;
  std::optional<Save> save = request.save;
  std::vector<Judgement> judgements;
  for (const Trial& trial : request.trials) {
    judgements.push_back(try_out(executables.at(trial.job), trial, request, save));
  }
  if (!distrust_readonly_ &&
      (inputs_were_changed_ || !rig_.inspector().inputs_intact(rig_.workspace()))) {
    distrust_readonly_ = true;
    rig_.reload();
    return validate(request, executables);
  }
  return judgements;
}

std::vector<Judgement> Validator::repeat(const Repeat& request, const Executables& executables) {
  rig_.load(request.data);
  const char* when = request.after_timing ? "after the timed runs: " : "when run back to back: ";
  std::optional<Save> save = request.save;
  std::vector<Judgement> judgements;
  judgements.reserve(request.runs.size());
  for (const auto& [job, runs] : request.runs) {
    judgements.push_back(check_repeated(executables.at(job), runs, when, save));
  }
  return judgements;
}

Judgement Validator::check_repeated(const Executable& executable, std::uint32_t runs,
                                    const char* when, std::optional<Save>& save) {
  const History history = histories_.at(executable.job().id);
  const std::size_t tensors = rig_.workspace().storages.size();
  Poison poison = rig_.fresh_poison(executable, PoisonKind::highest);
  std::ranges::copy(std::span(history.poison.doses).subspan(tensors),
                    std::span(poison.doses).subspan(tensors).begin());
  rig_.repeat(executable, poison, runs);

  Checks checks{.digest = true, .inputs = executable.may_write_inputs()};
  Findings findings = rig_.inspector().inspect(executable, poison, checks);
  const auto passed = history.digests.find(rig_.case_id());
  const bool comparable = passed != history.digests.end();
  if (comparable && findings.digest == passed->second && findings.overwrites.empty()) {
    return {};
  }
  checks.values = true;
  findings = rig_.inspector().inspect(executable, poison, checks);
  if (findings.passed()) {
    return {.errors = findings.total(), .repeats_differ = comparable};
  }
  // If one run alone goes wrong with this poison too, repetition isn't what is to blame.
  Judgement repeated = condemn(executable, poison, std::move(findings), true, save, false);
  if (!repeated.writes_stray) {
    rig_.run(executable, poison);
    if (findings = rig_.inspector().inspect(executable, poison, checks); !findings.passed()) {
      return condemn(executable, poison, std::move(findings), true, save, true);
    }
  }
  repeated.fault.insert(0, when);
  return repeated;
}

}  // namespace vkbench
