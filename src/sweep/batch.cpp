#include "sweep/batch.h"

#include <algorithm>

namespace vkbench {
namespace {

using Group = std::vector<Entry*>;

// A second loss suggests more to come, and each would cost the whole group's work again.
void settle(Group group, const Attempts& attempts) {
  for (int losses = 0; !group.empty() && (losses < 2 || group.size() == 1);) {
    std::string stage;
    try {
      attempts.attempt(group, stage);
      attempts.settled(group);
      return;
    } catch (const WorkerLost& lost) {
      auto culprit = group.size() == 1 ? group.begin() : group.end();
      if (lost.suspects.size() == 1) {
        if (attempts.drop_helper(lost.suspects.front())) {
          continue;
        }
        culprit = std::ranges::find(group, lost.suspects.front(),
                                    [](Entry* entry) { return entry->job.id; });
      }
      losses += culprit == group.end() ? 2 : 1;
      if (culprit != group.end()) {
        (*culprit)->result.fail(lost.kind, lost.cause + " " + stage);
        (*culprit)->result.time.reset();
      }
      // A failure stands, since a race might not show a second time.
      const auto failed = std::stable_partition(group.begin(), group.end(), [](Entry* entry) {
        return entry->result.status() == Status::ok;
      });
      attempts.settled({failed, group.end()});
      group.erase(failed, group.end());
    }
  }
  for (Entry* entry : group) {
    settle({entry}, attempts);
  }
}

std::uint64_t scratch_bytes(const Entry& entry) {
  std::uint64_t bytes = 0;
  for (const Tensor& scratch : entry.job.launch.scratch) {
    bytes += scratch.buffer_bytes();
  }
  return bytes;
}

}  // namespace

bool Entry::is_robust() const { return std::ranges::any_of(job.launch.passes, &Pass::robust); }

Entry make_entry(const Spec& spec, const Problem& problem, const Variant& variant,
                 const Tolerances& tolerances, JobId id) {
  const Kernel& kernel = spec.kernels[variant.kernel];
  Entry entry{&kernel,
              {.id = id, .tolerance = tolerances.index_for(kernel), .allowed = kernel.allowed}};
  try {
    entry.job.launch = make_launch(spec, problem, variant);
  } catch (const UserError& error) {
    entry.result.fail(FaultKind::build_error, error.what());
    entry.result.preparation.spec_at_fault = true;
  }
  return entry;
}

Prepare::Reply prepare(Session& session, Prepare request, std::span<Entry* const> entries) {
  std::vector<Job> jobs;
  for (Entry* entry : entries) {
    entry->result = {};
    jobs.push_back(entry->job);
  }
  request.jobs.insert(request.jobs.begin(), jobs.begin(), jobs.end());
  Prepare::Reply preparations = session.call(request, session.profile().building);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    entries[index]->result.preparation = preparations[index];
    if (preparations[index].status == Status::error) {
      entries[index]->result.fault_kind = FaultKind::build_error;
    }
  }
  return preparations;
}

void run_surviving(Session& session, std::span<Entry> entries, const Attempts& attempts) {
  // Those that can be on the device together: all robust or none, and with room for their scratch.
  std::vector<Group> groups;
  Group failed;
  for (const bool robust : {false, true}) {
    std::optional<std::uint64_t> held;
    for (Entry& entry : entries) {
      if (entry.is_robust() != robust) {
        continue;
      }
      if (entry.result.status() != Status::ok) {
        failed.push_back(&entry);
        continue;
      }
      if (!held || *held + scratch_bytes(entry) > session.device().memory_bytes / 4) {
        groups.emplace_back();
        held = 0;
      }
      *held += scratch_bytes(entry);
      groups.back().push_back(&entry);
    }
  }
  attempts.settled(failed);
  for (const Group& group : groups) {
    session.set_robust(group.front()->is_robust());
    settle(group, attempts);
  }
}

}  // namespace vkbench
