#include "worker/inspector.h"

#include <algorithm>

namespace vkbench {
namespace {

using Bytes = std::span<const std::byte>;
using Role = Tensor::Role;

}  // namespace

Readback Inspector::inspect(const Executable& executable, const RunPoison& poison,
                            Checks checks) const {
  const auto& resources = executable.resources();
  const auto word = [&](std::size_t index) { return poison.each[index].word(*resources[index]); };
  const auto output = [&](std::size_t index) {
    return Judge::Output{executable.job(), index, word(index), checks};
  };
  Readback readback(judge_.tensors().size());

  // For each resource, its data if that can be judged piece by piece, and then its guard zone.
  std::vector<Region> regions;
  for (const Resource* resource : resources) {
    const bool streams = resource->is(Role::output) && resource->tensor().layout.is_dense() &&
                         (checks.values || checks.digest);
    regions.push_back(streams ? resource->data(0) : Region{});
    regions.push_back(resource->guard());
    readback.overwrites.push_back({FaultKind::write_past_end, &resource->tensor()});
  }
  transfer_.read(regions, [&](std::size_t region, std::uint64_t offset, Bytes piece) {
    const std::size_t index = region / 2;
    if (region % 2 == 0) {
      judge_.add(output(index), offset, piece, readback);
    } else {
      readback.overwrites[index].add_changes(
          piece, guards_.bytes(*resources[index], poison.each[index]).subspan(offset),
          regions[region].offset + offset);
    }
  });

  for (std::size_t index = 0; index < resources.size(); ++index) {
    const Resource& resource = *resources[index];
    if (resource.is(Role::output) && !resource.tensor().layout.is_dense()) {
      const Resource* source = executable.source_of(resource);
      const std::uint32_t gaps = source != nullptr
                                     ? gap_word(source->tensor().encoding.type, poison.gaps)
                                 : resource.tensor().is_zeroed ? 0
                                                               : word(index);
      judge_.add_view(output(index), transfer_.read(resource.data(0)), gaps, readback);
    }
  }
  judge_.finish(executable.job(), checks, readback);
  if (checks.inputs) {
    find_changed_inputs(resources, readback.overwrites);
  }
  std::erase_if(readback.overwrites, [](const Overwrite& found) { return found.count == 0; });
  return readback;
}

void Inspector::find_changed_inputs(std::span<const Resource* const> resources,
                                    std::vector<Overwrite>& overwrites) const {
  std::vector<Region> regions;
  const std::size_t base = overwrites.size();
  for (const Resource* resource : resources) {
    regions.push_back(resource->is(Role::input) ? resource->data(0) : Region{});
    overwrites.push_back({FaultKind::input_changed, &resource->tensor()});
  }
  transfer_.read(regions, [&](std::size_t index, std::uint64_t offset, Bytes piece) {
    overwrites[base + index].add_changes(piece, images_[index].subspan(offset), offset);
  });
}

bool Inspector::inputs_intact(const Workspace& workspace) const {
  std::vector<const Resource*> resources;
  for (const Resource& resource : workspace.resources) {
    resources.push_back(&resource);
  }
  std::vector<Overwrite> changes;
  find_changed_inputs(resources, changes);
  return std::ranges::all_of(changes, [](const Overwrite& change) { return change.count == 0; });
}

std::vector<std::vector<std::uint8_t>> Inspector::outputs(const Workspace& workspace) const {
  std::vector<std::vector<std::uint8_t>> outputs;
  for (const Resource& resource : workspace.resources) {
    outputs.push_back(resource.is(Role::output)
                          ? elements_of(resource.tensor(), transfer_.read(resource.data(0)))
                          : std::vector<std::uint8_t>{});
  }
  return outputs;
}

}  // namespace vkbench
