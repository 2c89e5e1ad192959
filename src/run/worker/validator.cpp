#include "run/worker/validator.h"

#include <algorithm>

#include "run/worker/fault.h"

namespace vkbench {

void Validator::run(const Executable& executable, const Poison& poison) {
  rig_.run(executable, poison);
  histories_[executable.job().id].poison = poison;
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
  Judgement judgement;
  std::optional<std::uint64_t> digest;
  std::uint32_t runs = request.runs;
  for (std::uint32_t count = 0; count < runs; ++count) {
    const PoisonKind kind = count % 2 == 0 ? PoisonKind::nan : PoisonKind::huge;
    const Poison poison = rig_.fresh_poison(executable, kind);
    run(executable, poison);
    Checks checks{.values = !digest,
                  .digest = runs > 1 || request.repeat != Validate::Repeat::never,
                  .inputs = distrust_readonly_ || executable.may_write_inputs()};
    Findings findings = rig_.inspector().inspect(executable, poison, checks);
    if (digest && findings.digest == *digest && findings.overwrites.empty()) {
      continue;  // The very bytes that have passed.
    }
    if (!std::exchange(checks.values, true)) {
      judgement.repeats_differ = true;
      findings = rig_.inspector().inspect(executable, poison, checks);
    }
    if (kind == PoisonKind::nan && findings.total().unwritten > 0) {
      // A NaN passed on from an input can have the poison's bits. Finite poison settles it.
      checks.poison_is_unwritten = false;
      if (rig_.inspector().inspect(executable, poison, checks).passed()) {
        runs = std::max(runs, count + 2);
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
  if (digest) {
    histories_[trial.job].digests[rig_.case_id()] = *digest;
  }
  if (request.repeat == Validate::Repeat::now && trial.explain) {
    Judgement repeated = check_repeated(executable, 2, "when run back to back: ", save);
    if (!repeated.fault.empty()) {
      return repeated;
    }
    judgement.errors += repeated.errors;
    judgement.repeats_differ |= repeated.repeats_differ;
  }
  if (save && save->even_if_right) {
    rig_.inspector().save(rig_.workspace(), std::exchange(save, std::nullopt)->directory);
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

Judgement Validator::check_repeated(const Executable& executable, std::uint32_t runs,
                                    const char* when, std::optional<Save>& save) {
  const History history = histories_.at(executable.job().id);
  const std::size_t tensors = rig_.workspace().storages.size();
  Poison poison = rig_.fresh_poison(executable, PoisonKind::huge);
  std::ranges::copy(std::span(history.poison.words).subspan(tensors),
                    std::span(poison.words).subspan(tensors).begin());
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
    run(executable, poison);
    if (findings = rig_.inspector().inspect(executable, poison, checks); !findings.passed()) {
      return condemn(executable, poison, std::move(findings), true, save, true);
    }
  }
  repeated.fault.insert(0, when);
  return repeated;
}

}  // namespace vkbench
