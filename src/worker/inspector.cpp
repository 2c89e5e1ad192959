#include "worker/inspector.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>

#include "base/hash.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

using Bytes = std::span<const std::byte>;
using Role = Tensor::Role;

constexpr std::size_t kBlock = 1 << 18;

std::uint64_t digest_of(Bytes bytes, std::uint64_t so_far) {
  std::vector<std::uint64_t> parts(align_up(bytes.size(), kBlock) / kBlock);
  parallel_pieces(bytes.size(), kBlock, [&](std::size_t begin, std::size_t end) {
    parts[begin / kBlock] = hash_bytes(bytes.subspan(begin, end - begin));
  });
  return hash_bytes(std::as_bytes(std::span(parts)), so_far);
}

// Adds the elements of `got`, which starts `offset` bytes into its buffer, that aren't as `kept`.
void count_changes(Bytes got, Bytes kept, std::uint64_t offset, Overwrite& overwrite) {
  std::atomic<bool> differs = false;
  parallel_pieces(got.size(), kBlock, [&](std::size_t begin, std::size_t end) {
    if (std::memcmp(&got[begin], &kept[begin], end - begin) != 0) {
      differs = true;
    }
  });
  const Encoding encoding = overwrite.resource->tensor().encoding;
  const std::size_t size = encoding.bytes_for(1);
  for (std::size_t at = 0; differs && at + size <= got.size(); at += size) {
    if (std::memcmp(&got[at], &kept[at], size) != 0 && overwrite.count++ == 0) {
      overwrite.first = encoding.elements_in(offset + at);
      overwrite.first_value = encoding.value_at(got, encoding.elements_in(at));
    }
  }
}

void count_unpoisoned(Bytes got, std::uint32_t word, Overwrite& overwrite) {
  std::vector<std::byte> poison(std::min(got.size(), 16 * kBlock));
  fill_with(poison, word);
  for (std::size_t at = 0; at < got.size(); at += poison.size()) {
    count_changes(got.subspan(at, std::min(poison.size(), got.size() - at)), poison, at, overwrite);
  }
}

}  // namespace

Errors Readback::total() const {
  Errors sum;
  for (const Errors& part : errors) {
    sum += part;
  }
  return sum;
}

void Inspector::judge(const Executable& executable, std::size_t index, std::uint32_t poison,
                      Checks checks, std::uint64_t offset, Bytes elements,
                      Readback& readback) const {
  if (checks.digest) {
    readback.digest = digest_of(elements, readback.digest);
  }
  const Tensor& output = executable.resources()[index]->tensor();
  const Encoding encoding = output.encoding;
  const std::size_t first = encoding.elements_in(offset);
  const std::size_t end =
      std::min(first + encoding.elements_in(elements.size()), data_.judged.value_or(~0ULL));
  if (!checks.values || end <= first) {
    return;
  }
  const Job& job = executable.job();
  const auto expectation = [&](const Expected& expected) {
    const auto part = [&](Extent extent) {
      return extent.in<const double>(memory_).subspan(first, end - first);
    };
    return job.tolerance
               ? Expectation{part(expected.reference), part(expected.allowed[*job.tolerance])}
               : Expectation{part(expected.reference), {}, job.launch.tolerance_ulps};
  };
  const TensorData& tensor = data_.tensors[index];
  Comparison comparison{.type = encoding.type,
                        .got = elements.first(encoding.bytes_for(end - first)),
                        .expected = expectation(tensor.expected),
                        .first_position = first};
  if (tensor.flushed) {
    comparison.flushed = expectation(*tensor.flushed);
  }
  if (checks.poison_is_unwritten) {
    comparison.poison = element_bits(poison, encoding.type);
  }
  std::span<std::uint8_t> failed;
  if (checks.failed_elements) {
    readback.failed[index].resize(element_count(output.layout.shape));
    failed = std::span(readback.failed[index]).subspan(first, end - first);
  }
  readback.errors[index] += compare(comparison, failed);
}

Readback Inspector::inspect(const Executable& executable, const RunPoison& poison,
                            Checks checks) const {
  const auto& resources = executable.resources();
  const auto word = [&](std::size_t index) { return poison.each[index].word(*resources[index]); };
  Readback readback;
  readback.errors.resize(data_.tensors.size());
  readback.failed.resize(data_.tensors.size());

  // For each resource, its data if that can be judged piece by piece, and then its guard zone.
  std::vector<Region> regions;
  for (const Resource* resource : resources) {
    const bool streams = resource->is(Role::output) && resource->tensor().layout.is_dense() &&
                         (checks.values || checks.digest);
    regions.push_back(streams ? resource->data(0) : Region{});
    regions.push_back(resource->guard());
    readback.overwrites.push_back({FaultKind::write_past_end, resource});
  }
  transfer_.read(regions, [&](std::size_t region, std::uint64_t offset, Bytes piece) {
    const std::size_t index = region / 2;
    if (region % 2 == 0) {
      judge(executable, index, word(index), checks, offset, piece, readback);
    } else {
      count_changes(piece, guards_.bytes(*resources[index], poison.each[index]).subspan(offset),
                    regions[region].offset + offset, readback.overwrites[index]);
    }
  });

  for (std::size_t index = 0; index < resources.size(); ++index) {
    const Resource& resource = *resources[index];
    if (resource.is(Role::output) && !resource.tensor().layout.is_dense()) {
      std::vector<std::byte> buffer = transfer_.read(resource.data(0));
      const Tensor& view = resource.tensor();
      std::vector<std::byte> dense(view.dense_bytes());
      gather(view.layout, view.encoding, buffer, dense);
      judge(executable, index, word(index), checks, 0, dense, readback);
      // With poison back in the elements too, any other byte is a write into a gap.
      const Resource* source = executable.source_of(resource);
      const std::uint32_t gaps =
          source != nullptr ? gap_word(source->tensor().encoding.type, poison.gaps) : word(index);
      fill_with(dense, gaps);
      scatter(view.layout, view.encoding, dense, buffer);
      readback.overwrites.push_back({FaultKind::write_into_gap, &resource});
      count_unpoisoned(buffer, gaps, readback.overwrites.back());
    }
  }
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
    overwrites.push_back({FaultKind::input_changed, resource});
  }
  transfer_.read(regions, [&](std::size_t index, std::uint64_t offset, Bytes piece) {
    count_changes(piece, images_[index].subspan(offset), offset, overwrites[base + index]);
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

double Inspector::reference_at(std::size_t tensor, std::size_t position) const {
  return data_.tensors[tensor].expected.reference.in<const double>(memory_)[position];
}

std::vector<std::vector<std::uint8_t>> Inspector::outputs(const Workspace& workspace) const {
  std::vector<std::vector<std::uint8_t>> outputs;
  for (const Resource& resource : workspace.resources) {
    std::vector<std::uint8_t>& dense = outputs.emplace_back();
    if (const Tensor& tensor = resource.tensor(); tensor.is(Role::output)) {
      dense.resize(tensor.dense_bytes());
      gather(tensor.layout, tensor.encoding, transfer_.read(resource.data(0)),
             std::as_writable_bytes(std::span(dense)));
    }
  }
  return outputs;
}

}  // namespace vkbench
