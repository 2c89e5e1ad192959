#include "worker/judge.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/align.h"
#include "base/hash.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::size_t kBlock = 1 << 18;

std::uint64_t digest_of(Bytes bytes, std::uint64_t so_far) {
  std::vector<std::uint64_t> parts(align_up(bytes.size(), kBlock) / kBlock);
  parallel_pieces(bytes.size(), kBlock, [&](std::size_t begin, std::size_t end) {
    parts[begin / kBlock] = hash_bytes(bytes.subspan(begin, end - begin));
  });
  return hash_bytes(std::as_bytes(std::span(parts)), so_far);
}

}  // namespace

void Overwrite::add_changes(Bytes got, Bytes kept, std::uint64_t offset) {
  std::atomic<bool> differs = false;
  parallel_pieces(got.size(), kBlock, [&](std::size_t begin, std::size_t end) {
    if (std::memcmp(&got[begin], &kept[begin], end - begin) != 0) {
      differs = true;
    }
  });
  const Encoding encoding = tensor->encoding;
  const std::size_t size = encoding.bytes_for(1);
  for (std::size_t at = 0; differs && at + size <= got.size(); at += size) {
    if (std::memcmp(&got[at], &kept[at], size) != 0 && count++ == 0) {
      first = encoding.elements_in(offset + at);
      first_value = encoding.value_at(got, encoding.elements_in(at));
    }
  }
}

Errors Readback::total() const {
  Errors sum;
  for (const Errors& part : errors) {
    sum += part;
  }
  return sum;
}

void Judge::add(const Output& judged, std::uint64_t offset, Bytes elements,
                Readback& readback) const {
  const std::size_t index = judged.tensor;
  const Checks& checks = judged.checks;
  if (checks.digest) {
    readback.digest = digest_of(elements, readback.digest);
  }
  const Tensor& output = tensors_[index];
  const Encoding encoding = output.encoding;
  const std::size_t first = encoding.elements_in(offset);
  const std::size_t end =
      std::min(first + encoding.elements_in(elements.size()), data_.judged.value_or(~0ULL));
  if (!checks.values || end <= first) {
    return;
  }
  const Job& job = judged.job;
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
    comparison.poison = element_bits(judged.poison, encoding.type);
  }
  std::span<std::uint8_t> failed;
  if (checks.failed_elements) {
    readback.failed[index].resize(element_count(output.layout.shape));
    failed = std::span(readback.failed[index]).subspan(first, end - first);
  }
  readback.errors[index] += compare(comparison, failed);
}

void Judge::add_view(const Output& output, std::vector<std::byte> buffer, std::uint32_t gaps,
                     Readback& readback) const {
  const Tensor& view = tensors_[output.tensor];
  std::vector<std::byte> dense(view.dense_bytes());
  gather(view.layout, view.encoding, buffer, dense);
  add(output, 0, dense, readback);
  // With poison back in the elements too, any other byte is a write into a gap.
  fill_with(dense, gaps);
  scatter(view.layout, view.encoding, dense, buffer);
  Overwrite overwrite{FaultKind::write_into_gap, &view};
  std::vector<std::byte> poison(std::min(buffer.size(), 16 * kBlock));
  fill_with(poison, gaps);
  for (std::size_t at = 0; at < buffer.size(); at += poison.size()) {
    overwrite.add_changes(Bytes(buffer).subspan(at, std::min(poison.size(), buffer.size() - at)),
                          poison, at);
  }
  if (overwrite.count > 0) {
    readback.overwrites.push_back(overwrite);
  }
}

double Judge::reference_at(std::size_t tensor, std::size_t position) const {
  return data_.tensors[tensor].expected.reference.in<const double>(memory_)[position];
}

std::vector<std::byte> buffer_of(const Tensor& view, Bytes elements, PoisonKind gaps) {
  std::vector<std::byte> buffer(view.buffer_bytes());
  fill_with(buffer, gap_word(view.encoding.type, gaps));
  scatter(view.layout, view.encoding, elements, buffer);
  return buffer;
}

std::vector<std::uint8_t> elements_of(const Tensor& tensor, Bytes buffer) {
  std::vector<std::uint8_t> elements(tensor.dense_bytes());
  gather(tensor.layout, tensor.encoding, buffer, std::as_writable_bytes(std::span(elements)));
  return elements;
}

}  // namespace vkbench
