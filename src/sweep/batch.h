#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sweep/references.h"
#include "sweep/variant_result.h"

namespace vkbench {

struct Entry {
  const Kernel* kernel = nullptr;
  Job job;
  VariantResult result;

  bool is_robust() const;
};

// A variant's entry. One whose launch can't be worked out has already failed.
Entry make_entry(const Spec& spec, const Problem& problem, const Variant& variant,
                 const Tolerances& tolerances, JobId id);

// Builds the entries' jobs, ahead of any that `request` has, and starts their results afresh.
Prepare::Reply prepare(Session& session, Prepare request, std::span<Entry* const> entries);

struct Attempts {
  // One try at a batch, from building on. `stage` says what it is at, in case it is cut short.
  std::function<void(std::span<Entry* const> entries, std::string& stage)> attempt;
  // Asked about a lone suspect: is it something other than an entry, that can be done without?
  std::function<bool(JobId)> drop_helper = [](JobId) { return false; };
  // Hears of each entry once, as soon as its result is final.
  std::function<void(std::span<Entry* const> entries)> settled = [](std::span<Entry* const>) {};
};

// Makes attempts until one gets through. A variant that takes the worker down becomes an error, and
// the others start again without it.
void run_surviving(Session& session, std::span<Entry> entries, const Attempts& attempts);

}  // namespace vkbench
