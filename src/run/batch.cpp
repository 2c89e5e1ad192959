#include "run/batch.h"

#include <algorithm>

namespace vkbench {
namespace {

void settle(std::vector<Entry*> group, const Attempt& attempt,
            const std::function<bool(JobId)>& excuse) {
  while (!group.empty()) {
    std::string stage;
    try {
      attempt(group, stage);
      return;
    } catch (const WorkerLost& lost) {
      auto culprit = group.size() == 1 ? group.begin() : group.end();
      if (lost.suspects.size() == 1) {
        if (excuse && excuse(lost.suspects.front())) {
          continue;
        }
        culprit = std::ranges::find(group, lost.suspects.front(),
                                    [](Entry* entry) { return entry->job.id; });
      }
      if (culprit == group.end()) {
        for (Entry* entry : group) {
          settle({entry}, attempt, excuse);
        }
        return;
      }
      (*culprit)->standing.fail(Status::error, lost.cause + " " + stage);
      (*culprit)->standing.time.reset();
      group.erase(culprit);
    }
  }
}

}  // namespace

bool Entry::is_robust() const { return std::ranges::any_of(job.launch.passes, &Pass::robust); }

Entry make_entry(const Spec& spec, const Problem& problem, const Variant& variant,
                 const Tolerances& tolerances, JobId id) {
  const Kernel& kernel = spec.kernels[variant.kernel];
  Entry entry{&kernel, {.id = id, .tolerance = tolerances.index_for(kernel)}};
  try {
    entry.job.launch = make_launch(spec, problem, variant);
  } catch (const UserError& error) {
    entry.standing.fail(Status::error, error.what());
    entry.standing.preparation.spec_at_fault = true;
  }
  return entry;
}

Prepare::Reply prepare(Session& session, Prepare request, std::span<Entry* const> entries) {
  std::vector<Job> jobs;
  for (Entry* entry : entries) {
    entry->standing = {};
    jobs.push_back(entry->job);
  }
  request.jobs.insert(request.jobs.begin(), jobs.begin(), jobs.end());
  Prepare::Reply preparations = session.call(request, session.profile().building);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    entries[index]->standing.preparation = preparations[index];
  }
  return preparations;
}

void run_surviving(Session& session, std::span<Entry> entries, const Attempt& attempt,
                   const std::function<bool(JobId)>& excuse) {
  for (const bool robust : {false, true}) {
    std::vector<Entry*> group;
    for (Entry& entry : entries) {
      if (entry.standing.status() == Status::ok && entry.is_robust() == robust) {
        group.push_back(&entry);
      }
    }
    if (!group.empty()) {
      session.set_robust(robust);
      settle(std::move(group), attempt, excuse);
    }
  }
}

}  // namespace vkbench
