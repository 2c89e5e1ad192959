#include "worker/judge.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/align.h"
#include "base/hash.h"
#include "expr/blocks.h"
#include "numerics/parallel.h"
#include "worker/properties.h"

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
  const Encoding& encoding = tensor->encoding;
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
  if (checks.values && (output.encoding.block || !data_.properties.empty())) {
    readback.kept[index].resize(output.dense_bytes());
    std::ranges::copy(elements, &readback.kept[index][offset]);
  }
  if (checks.values && !output.encoding.block) {
    compare_values(judged, output.encoding.elements_in(offset), elements, readback);
  }
}

void Judge::compare_values(const Output& judged, std::size_t first, Bytes elements,
                           Readback& readback) const {
  const std::size_t index = judged.tensor;
  const Checks& checks = judged.checks;
  const Tensor& output = tensors_[index];
  const TensorData& tensor = data_.tensors[index];
  const Encoding encoding{output.encoding.value_type()};
  const std::size_t end =
      std::min(first + encoding.elements_in(elements.size()), data_.judged.value_or(~0ULL));
  if (tensor.expected.reference.bytes == 0 || end <= first) {
    return;
  }
  const Job& job = judged.job;
  const auto expectation = [&](const Expected& expected) {
    const auto part = [&](Extent extent) {
      return extent.in<const double>(memory_).subspan(first, end - first);
    };
    return job.tolerance && expected.allowed[*job.tolerance].bytes > 0
               ? Expectation{part(expected.reference), part(expected.allowed[*job.tolerance])}
               : Expectation{part(expected.reference), {}, job.launch.tolerance_ulps};
  };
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
    readback.failed[index].resize(element_count(output.shape()));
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

void Judge::finish(const Job& job, Checks checks, Readback& readback) const {
  if (!checks.values) {
    return;
  }
  checks.poison_is_unwritten = false;
  std::vector<std::span<std::byte>> elements;
  for (std::size_t index = 0; index < tensors_.size(); ++index) {
    const Tensor& tensor = tensors_[index];
    const TensorData& data = data_.tensors[index];
    elements.push_back(tensor.is(Tensor::Role::output) ? readback.kept[index]
                                                       : data.dense.in(memory_));
    if (data.format && data.expected.reference.bytes > 0) {
      std::vector<std::byte> values(element_count(tensor.shape()) * sizeof(float));
      decode_blocks(*data.format, elements.back(), values);
      compare_values({job, index, 0, checks}, 0, values, readback);
    }
    const Errors& errors = readback.errors[index];
    if (const auto most = job.launch.max_nmse;
        most && !data_.judged && errors.failures == 0 && !(errors.nmse() <= *most)) {
      readback.breaches.push_back({.kind = FaultKind::nmse_exceeded,
                                   .tensor = tensor.name,
                                   .shape = tensor.shape(),
                                   .index = coordinates_of(errors.largest.position, tensor.shape()),
                                   .got = errors.largest.got,
                                   .expected = errors.largest.expected,
                                   .nmse = errors.nmse(),
                                   .max_nmse = *most});
    }
  }
  std::ranges::move(check_properties(data_, tensors_, elements),
                    std::back_inserter(readback.breaches));
  readback.met_properties = !data_.properties.empty();
  readback.kept.clear();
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
