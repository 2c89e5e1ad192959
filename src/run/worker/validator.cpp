#include "run/worker/validator.h"

#include <algorithm>

namespace vkbench {

using Role = Storage::Role;

Validator::Validator(const Device& device, Transfer& transfer, const Workspace& workspace,
                     SharedMemory& memory, Announce announce)
    : transfer_(transfer),
      workspace_(workspace),
      memory_(memory),
      announce_(std::move(announce)),
      commands_(device) {}

void Validator::start_batch() {
  histories_.clear();
  distrust_readonly_ = false;
}

void Validator::load(const Case& data) {
  memory_.grow_to(data.memory_bytes);
  if (std::exchange(data_, data).id != data.id) {
    upload();
  }
}

void Validator::upload() {
  for (std::size_t index = 0; index < workspace_.storages.size(); ++index) {
    if (const Storage& storage = workspace_.storages[index]; storage.role() == Role::input) {
      transfer_.write(storage.words(0), data_.tensors[index].image.in(memory_.bytes()));
    }
  }
}

// Each storage has its own, or a copy from one guard zone to another would go unseen.
Poison Validator::fresh_poison(const Executable& executable, PoisonKind kind) {
  constexpr std::uint32_t kSalts = 15;  // As many as bf16 has, but for the gaps' own.
  Poison poison;
  for (const Storage* storage : executable.storages()) {
    poison.push_back(storage->role() == Role::absent
                         ? 0
                         : poison_word(storage->layout().type, kind, 1 + salt_++ % kSalts));
  }
  return poison;
}

void Validator::run(const Executable& executable, const Poison& poison, std::uint32_t runs,
                    bool keep_scratch) {
  announce_(executable.job().id);
  for (std::size_t index = 0; index < poison.size(); ++index) {
    const Storage& storage = *executable.storages()[index];
    if (!(keep_scratch && storage.is_scratch())) {
      commands_.fill(storage.role() == Role::input ? storage.guard() : storage.slot(0),
                     poison[index]);
    }
  }
  for (std::uint32_t count = 0; count < runs; ++count) {
    if (count == 0 || executable.needs_restoring()) {
      commands_.barrier();
      executable.record_restore(commands_, 0);
      commands_.barrier();
    }
    executable.record_run(commands_, 0);
  }
  commands_.run();
  histories_[executable.job().id].poison = poison;
}

// Changes one thing at a time, and sees whether the result follows.
Cause Validator::cause_of(const Executable& executable, const Poison& poison,
                          const Findings& findings) {
  const auto rerun = [&](const Poison& with, bool values) {
    run(executable, with);
    return inspector().inspect(executable, with, {.values = values, .digest = true});
  };
  const auto steady = [&] { return rerun(poison, false).digest == findings.digest; };
  if (!steady()) {
    return {.unsteady = true};
  }
  for (std::size_t index = 0; index < poison.size(); ++index) {
    const Storage* storage = executable.storages()[index];
    const bool is_output = storage->role() == Role::output;
    if (storage->role() == Role::absent) {
      continue;
    }
    Poison changed = poison;
    changed[index] = mild_word(storage->layout().type);
    const Findings other = rerun(changed, is_output);
    // What is never written follows the poison too, but is then still the poison.
    const bool unwritten = is_output && other.errors[index].unwritten > 0 &&
                           other.errors[index].unwritten * 2 >= findings.errors[index].unwritten;
    if (other.digest != findings.digest && !unwritten) {
      return steady() ? Cause{.read = storage} : Cause{.unsteady = true};
    }
  }
  return {};
}

Judgement Validator::condemn(const Executable& executable, const Poison& poison, Findings findings,
                             bool explain, std::optional<Save>& save, bool find_cause) {
  Cause cause;
  if (explain) {
    findings = inspector().inspect(
        executable, poison,
        {.values = true, .digest = true, .inputs = true, .failed_elements = true});
    if (save) {
      inspector().save(workspace_, std::exchange(save, std::nullopt)->directory);
    }
    if (find_cause && findings.overwrites.empty()) {
      cause = cause_of(executable, poison, findings);
    }
  }
  if (!findings.overwrites.empty()) {
    inputs_were_changed_ |=
        std::ranges::count(findings.overwrites, Overwrite::Kind::input, &Overwrite::kind) > 0;
    upload();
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
    const Poison poison = fresh_poison(executable, kind);
    run(executable, poison);
    Checks checks{.values = !digest,
                  .digest = runs > 1 || request.will_be_timed,
                  .inputs = distrust_readonly_ || executable.may_write_inputs()};
    Findings findings = inspector().inspect(executable, poison, checks);
    if (digest && findings.digest == *digest && findings.overwrites.empty()) {
      continue;  // The very bytes that have passed.
    }
    if (!std::exchange(checks.values, true)) {
      judgement.repeats_differ = true;
      findings = inspector().inspect(executable, poison, checks);
    }
    if (kind == PoisonKind::nan && findings.total().unwritten > 0) {
      // A NaN passed on from an input can have the poison's bits. Finite poison settles it.
      checks.poison_is_unwritten = false;
      if (inspector().inspect(executable, poison, checks).passed()) {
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
  if (request.will_be_timed) {
    histories_[trial.job].digest = digest;
    histories_[trial.job].digest_case = data_.id;
  }
  if (save && save->even_if_right) {
    inspector().save(workspace_, std::exchange(save, std::nullopt)->directory);
  }
  return judgement;
}

// Reading the inputs back after every run would double the traffic. Those that shaders declare
// read-only are checked once, at the end; if one has changed, all is done again with full checks.
std::vector<Judgement> Validator::validate(const Validate& request,
                                           const Executables& executables) {
  load(request.data);
  inputs_were_changed_ = false;
  std::optional<Save> save = request.save;
  std::vector<Judgement> judgements;
  for (const Trial& trial : request.trials) {
    judgements.push_back(try_out(executables.at(trial.job), trial, request, save));
  }
  if (!distrust_readonly_ && (inputs_were_changed_ || !inspector().inputs_intact(workspace_))) {
    distrust_readonly_ = true;
    upload();
    return validate(request, executables);
  }
  return judgements;
}

Judgement Validator::check_timed_runs(const Executable& executable, std::uint32_t runs,
                                      std::optional<Save>& save) {
  const History history = histories_.at(executable.job().id);
  Poison poison = fresh_poison(executable, PoisonKind::huge);
  std::ranges::copy(std::span(history.poison).subspan(workspace_.storages.size()),
                    std::span(poison).subspan(workspace_.storages.size()).begin());
  run(executable, poison, runs, true);

  Checks checks{.digest = true, .inputs = executable.may_write_inputs()};
  Findings findings = inspector().inspect(executable, poison, checks);
  const bool comparable = history.digest && history.digest_case == data_.id;
  if (comparable && findings.digest == history.digest && findings.overwrites.empty()) {
    return {};
  }
  checks.values = true;
  findings = inspector().inspect(executable, poison, checks);
  if (findings.passed()) {
    return {.errors = findings.total(), .repeats_differ = comparable};
  }
  // If one run alone goes wrong with this poison too, repetition isn't what is to blame.
  Judgement repeated = condemn(executable, poison, std::move(findings), true, save, false);
  if (!repeated.writes_stray) {
    run(executable, poison);
    if (findings = inspector().inspect(executable, poison, checks); !findings.passed()) {
      return condemn(executable, poison, std::move(findings), true, save, true);
    }
  }
  repeated.fault = "after the timed runs: " + repeated.fault;
  return repeated;
}

}  // namespace vkbench
