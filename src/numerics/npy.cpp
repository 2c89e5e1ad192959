#include "numerics/npy.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/files.h"
#include "base/platform.h"
#include "numerics/convert.h"
#include "numerics/formats.h"
#include "numerics/npy_header.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

constexpr std::size_t kBlock = 4096;

void decode_elements(const NpyHeader& header, std::string_view stored, std::span<double> values) {
  std::string swapped;
  if (header.swapped) {
    swapped = stored;
    for (std::size_t at = 0; at < swapped.size(); at += header.element_bytes) {
      std::reverse(&swapped[at], &swapped[at + header.element_bytes]);
    }
    stored = swapped;
  }
  const auto* elements = reinterpret_cast<const std::byte*>(stored.data());
  const char kind = header.kind == 'b' ? 'u' : header.kind;
  if (const auto type = header.holds_bf16
                            ? DType::bf16
                            : parse_dtype(kind + std::to_string(8 * header.element_bytes))) {
    decode(*type, elements, values);
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = kind == 'i' ? static_cast<double>(load_bits<std::int64_t>(elements, i))
                            : static_cast<double>(load_bits<std::uint64_t>(elements, i));
  }
}

// Keeps the file's order.
void convert(const NpyHeader& header, std::string_view stored, DType type, std::byte* out,
             const Location& where) {
  const std::size_t count = stored.size() / header.element_bytes;
  std::vector<std::optional<double>> misfits(count / kBlock + 1);
  parallel_pieces(count, kBlock, [&](std::size_t begin, std::size_t end) {
    std::array<double, kBlock> room;
    const std::span values(room.data(), end - begin);
    decode_elements(
        header, stored.substr(begin * header.element_bytes, values.size() * header.element_bytes),
        values);
    encode(type, values, out + begin * size_of(type));
    const double largest = is_integer(type) ? 0 : from_bits(to_bits(kInfinity, type) - 1, type);
    const auto misfit = std::ranges::find_if(values, [&, whole = is_integer(type)](double value) {
      return whole ? round_to(value, type) != value
                   : std::abs(value) > largest &&
                         std::isinf(round_to(value, type)) != std::isinf(value);
    });
    misfits[begin / kBlock] = misfit == values.end() ? std::nullopt : std::optional(*misfit);
  });
  for (const std::optional<double>& misfit : misfits) {
    if (misfit) {
      throw UserError(where,
                      fmt::format("holds {}, which a tensor of {} cannot", *misfit, name_of(type)));
    }
  }
}

}  // namespace

void decode_npy(std::string_view file, const Location& where, const TensorView& into,
                std::optional<DType> stands_for) {
  NpyHeader header = take_npy_header(file, where);
  const bool may_be_bits = header.kind != 'f' && header.element_bytes == 2;
  header.holds_bf16 = may_be_bits && stands_for.value_or(into.type) == DType::bf16;
  if (may_be_bits && stands_for.value_or(into.type) == DType::f16) {
    throw UserError(
        where,
        "holds 16-bit integers, which could be values or the bits of f16; save it as float16");
  }
  if (header.shape != into.shape) {
    throw UserError(where, fmt::format("has the shape [{}], but the tensor has [{}]",
                                       fmt::join(header.shape, ", "), fmt::join(into.shape, ", ")));
  }
  const std::size_t needed = element_count(into.shape) * header.element_bytes;
  if (file.size() != needed) {
    throw UserError(where, fmt::format("{}: its shape needs {} bytes of data, and it has {}",
                                       file.size() < needed ? "is truncated" : "is too long",
                                       needed, file.size()));
  }
  if (!header.fortran_order) {
    convert(header, file, into.type, into.bytes.data(), where);
    return;
  }
  std::vector<std::byte> transposed(into.bytes.size());
  convert(header, file, into.type, transposed.data(), where);
  Shape strides = row_major_strides({into.shape.rbegin(), into.shape.rend()});
  std::ranges::reverse(strides);
  gather({into.shape, strides}, {into.type}, transposed, into.bytes);
}

void read_npy(const std::filesystem::path& path, const TensorView& into,
              std::optional<DType> stands_for) {
  decode_npy(read_file(path, available_memory() / 2), {path.string()}, into, stands_for);
}

void write_npy(const std::filesystem::path& path, const TensorView& tensor) {
  const DType stored = tensor.type == DType::bf16 ? DType::f32 : tensor.type;
  const std::size_t count = element_count(tensor.shape);
  std::string file = npy_header_for(stored, tensor.shape);
  const std::size_t header_bytes = file.size();
  file.resize(header_bytes + count * size_of(stored));
  auto* const elements = reinterpret_cast<std::byte*>(file.data()) + header_bytes;
  if (stored == tensor.type) {
    std::copy_n(tensor.bytes.begin(), count * size_of(stored), elements);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      store_bits(elements, i, F32::Bits{load_bits<BF16::Bits>(tensor.bytes.data(), i)} << 16);
    }
  }
  write_with_backup(path, file);
}

}  // namespace vkbench
