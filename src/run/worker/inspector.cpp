#include "run/worker/inspector.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>

#include "base/hash.h"
#include "numerics/npy.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

using Bytes = std::span<const std::byte>;
using Role = Storage::Role;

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
  const DType type = overwrite.storage->layout().type;
  const std::size_t size = size_of(type);
  for (std::size_t at = 0; differs && at + size <= got.size(); at += size) {
    if (std::memcmp(&got[at], &kept[at], size) != 0 && overwrite.count++ == 0) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &got[at], size);
      overwrite.first = (offset + at) / size;
      overwrite.first_value = from_bits(bits, type);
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

std::vector<std::byte> gathered(const Layout& layout, Bytes buffer) {
  std::vector<std::byte> dense(layout.dense_bytes());
  gather(layout, buffer, dense);
  return dense;
}

}  // namespace

Errors Findings::total() const {
  Errors sum;
  for (const Errors& part : errors) {
    sum += part;
  }
  return sum;
}

void Inspector::judge(const Executable& executable, std::size_t index, std::uint32_t poison,
                      Checks checks, std::uint64_t offset, Bytes elements,
                      Findings& findings) const {
  if (checks.digest) {
    findings.digest = digest_of(elements, findings.digest);
  }
  const Layout& layout = executable.storages()[index]->layout();
  const std::size_t size = size_of(layout.type);
  const std::size_t first = offset / size;
  const std::size_t end = std::min(first + elements.size() / size, data_.judged.value_or(~0ULL));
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
  Comparison comparison{.type = layout.type,
                        .got = elements.first((end - first) * size),
                        .expected = expectation(tensor.expected),
                        .first_position = first};
  if (tensor.flushed) {
    comparison.flushed = expectation(*tensor.flushed);
  }
  if (checks.poison_is_unwritten) {
    comparison.poison = element_bits(poison, layout.type);
  }
  std::span<std::uint8_t> failed;
  if (checks.failed_elements) {
    findings.failed[index].resize(element_count(layout.shape));
    failed = std::span(findings.failed[index]).subspan(first, end - first);
  }
  findings.errors[index] += compare(comparison, failed);
}

Findings Inspector::inspect(const Executable& executable, const Poison& poison,
                            Checks checks) const {
  const auto& storages = executable.storages();
  const auto word = [&](std::size_t index) { return poison.doses[index].word(*storages[index]); };
  Findings findings;
  findings.errors.resize(data_.tensors.size());
  findings.failed.resize(data_.tensors.size());

  // For each storage, its data if that can be judged piece by piece, and then its guard zone.
  std::vector<Region> regions;
  for (const Storage* storage : storages) {
    const bool streams = storage->role() == Role::output && storage->layout().is_dense() &&
                         (checks.values || checks.digest);
    regions.push_back(streams ? storage->data(0) : Region{});
    regions.push_back(storage->guard());
    findings.overwrites.push_back({Overwrite::Kind::past_end, storage});
  }
  transfer_.read(regions, [&](std::size_t region, std::uint64_t offset, Bytes piece) {
    const std::size_t index = region / 2;
    if (region % 2 == 0) {
      judge(executable, index, word(index), checks, offset, piece, findings);
    } else {
      count_changes(piece, guards_.bytes(*storages[index], poison.doses[index]).subspan(offset),
                    regions[region].offset + offset, findings.overwrites[index]);
    }
  });

  for (std::size_t index = 0; index < storages.size(); ++index) {
    const Storage& storage = *storages[index];
    if (storage.role() == Role::output && !storage.layout().is_dense()) {
      std::vector<std::byte> buffer = transfer_.read(storage.data(0));
      std::vector<std::byte> dense = gathered(storage.layout(), buffer);
      judge(executable, index, word(index), checks, 0, dense, findings);
      // With poison back in the elements too, any other byte is a write into a gap.
      const Storage* source = executable.source_of(storage);
      const std::uint32_t gaps =
          source != nullptr ? gap_word(source->layout().type, poison.gaps) : word(index);
      fill_with(dense, gaps);
      scatter(storage.layout(), dense, buffer);
      findings.overwrites.push_back({Overwrite::Kind::gap, &storage});
      count_unpoisoned(buffer, gaps, findings.overwrites.back());
    }
  }
  if (checks.inputs) {
    find_changed_inputs(storages, findings.overwrites);
  }
  std::erase_if(findings.overwrites, [](const Overwrite& found) { return found.count == 0; });
  return findings;
}

void Inspector::find_changed_inputs(std::span<const Storage* const> storages,
                                    std::vector<Overwrite>& overwrites) const {
  std::vector<Region> regions;
  const std::size_t base = overwrites.size();
  for (const Storage* storage : storages) {
    regions.push_back(storage->role() == Role::input ? storage->data(0) : Region{});
    overwrites.push_back({Overwrite::Kind::input, storage});
  }
  transfer_.read(regions, [&](std::size_t index, std::uint64_t offset, Bytes piece) {
    count_changes(piece, images_[index].subspan(offset), offset, overwrites[base + index]);
  });
}

bool Inspector::inputs_intact(const Workspace& workspace) const {
  std::vector<const Storage*> storages;
  for (const Storage& storage : workspace.storages) {
    storages.push_back(&storage);
  }
  std::vector<Overwrite> changes;
  find_changed_inputs(storages, changes);
  return std::ranges::all_of(changes, [](const Overwrite& change) { return change.count == 0; });
}

void Inspector::save(const Workspace& workspace, const std::string& directory) const {
  for (std::size_t index = 0; index < workspace.storages.size(); ++index) {
    const Storage& storage = workspace.storages[index];
    const Layout& layout = storage.layout();
    const TensorData& tensor = data_.tensors[index];
    const auto write = [&](const char* ending, DType type, std::span<std::byte> bytes) {
      write_npy(std::filesystem::path(directory) / (storage.name() + ending),
                {type, layout.shape, bytes});
    };
    if (storage.role() == Role::input) {
      write(".npy", layout.type, tensor.dense.in(memory_));
    } else if (storage.role() == Role::output) {
      std::vector<std::byte> dense = gathered(layout, transfer_.read(storage.data(0)));
      write(".npy", layout.type, dense);
      write(".reference.npy", DType::f64, tensor.expected.reference.in(memory_));
    }
  }
}

}  // namespace vkbench
