// How a schedule's stages get their memory, and run.

#include <fmt/ranges.h>

#include <map>

#include "base/platform.h"
#include "base/text.h"
#include "expr/schedule.h"

namespace vkbench::tiles {
namespace {

struct Lifetime {
  std::size_t last_stage = 0;
  double bytes = 0;
  Array* array = nullptr;
};

std::vector<std::vector<Lifetime>> lifetimes_by_end(std::span<const Stage> stages) {
  std::map<const Array*, Lifetime> lifetimes;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    for (const Stage::Member& member : stages[index].members) {
      if (Array* target = member.job->target; target->is_temporary) {
        lifetimes[target] = {index, stages[index].bytes_of(member), target};
      }
      for (const Job::Read& read : member.job->reads) {
        if (const auto found = lifetimes.find(read.array); found != lifetimes.end()) {
          found->second.last_stage = index;
        }
      }
    }
  }
  std::vector<std::vector<Lifetime>> by_end(stages.size());
  for (const auto& entry : lifetimes) {
    by_end[entry.second.last_stage].push_back(entry.second);
  }
  return by_end;
}

void check_memory(double bytes, const Job& job) {
  constexpr double kNeverChecked = 1 << 24;
  if (bytes > kNeverChecked && bytes > static_cast<double>(available_memory())) {
    throw UserError(
        job.where,
        fmt::format(
            "with '{}' of [{}] the temporaries need {} of memory, but {} is available",
            job.target->name, fmt::join(job.target->shape, ", "),
            bytes < 0x1p63 ? format_bytes(static_cast<std::uint64_t>(bytes)) : "more than 8 EiB",
            format_bytes(available_memory())));
  }
}

void run_slab(const Stage& stage, const Shape& starts) {
  for (const auto& [job, axes, is_sliced] : stage.members) {
    Array& target = *job->target;
    Box box = whole_of(target.shape);
    for (std::size_t cut = 0; cut < axes.size(); ++cut) {
      box[axes[cut]] = {starts[cut], cut + 1 < axes.size()
                                         ? 1
                                         : std::min(stage.step, stage.extents[cut] - starts[cut])};
    }
    if (is_sliced) {
      target.held = {0, 1};
      for (std::size_t axis = 0; axis < box.size(); ++axis) {
        target.held = {target.held.start * target.shape[axis] + box[axis].start,
                       target.held.count * box[axis].count};
      }
    }
    job->run(box);
  }
}

void run_stage(const Stage& stage) {
  for (const Stage::Member& member : stage.members) {
    if (Array& target = *member.job->target; target.elements == nullptr) {
      target.memory = std::make_unique<Scratch>(static_cast<std::size_t>(stage.bytes_of(member)));
      target.elements = target.memory->bytes().data();
    }
  }
  Shape slabs = stage.extents;
  if (!slabs.empty()) {
    slabs.back() = (slabs.back() - 1) / stage.step + 1;
  }
  for (std::size_t slab = 0; slab < element_count(slabs); ++slab) {
    Shape starts = coordinates_of(slab, slabs);
    if (!starts.empty()) {
      starts.back() *= stage.step;
    }
    run_slab(stage, starts);
  }
}

}  // namespace

void run_stages(std::span<const Stage> stages) {
  const std::vector<std::vector<Lifetime>> ending = lifetimes_by_end(stages);
  double bytes = 0;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    for (const Stage::Member& member : stages[index].members) {
      if (member.job->target->elements == nullptr) {
        check_memory(bytes += stages[index].bytes_of(member), *member.job);
      }
    }
    for (const Lifetime& lifetime : ending[index]) {
      bytes -= lifetime.bytes;
    }
  }
  for (std::size_t index = 0; index < stages.size(); ++index) {
    run_stage(stages[index]);
    for (const Lifetime& lifetime : ending[index]) {
      lifetime.array->memory.reset();
    }
  }
}

}  // namespace vkbench::tiles
