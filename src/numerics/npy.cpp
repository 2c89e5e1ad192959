#include "numerics/npy.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/files.h"
#include "numerics/convert.h"
#include "numerics/formats.h"
#include "numerics/npy_header.h"
#include "numerics/parallel.h"

namespace vkbench {
namespace {

constexpr std::size_t kBlock = 4096;

// Gives the first value that the type can't hold.
std::optional<long double> convert_piece(DType from, std::span<const std::byte> stored, DType type,
                                         std::byte* out) {
  const std::size_t count = stored.size() / size_of(from);
  // A copy keeps every bit, a NaN's too.
  if (from == type || (is_wide_integer(from) && is_wide_integer(type))) {
    std::ranges::copy(stored, out);
    for (std::size_t at = 0; from != type && at < count; ++at) {
      if (load_bits<std::int64_t>(out, at) < 0) {
        return Encoding{from}.value_at(stored, at);
      }
    }
    return std::nullopt;
  }
  std::array<double, kBlock> room;
  const std::span values(room.data(), count);
  decode(from, stored.data(), values);
  encode(type, values, out);
  const auto misfit = std::ranges::find_if(
      values, [type, whole = is_integer(type), largest = largest_finite(type)](double value) {
        return whole ? round_to(value, type) != value
                     : std::abs(value) > largest && std::isfinite(value) &&
                           !std::isfinite(round_to(value, type));
      });
  return misfit == values.end() ? std::nullopt : std::optional(*misfit);
}

// Keeps the file's order.
void convert(const NpyHeader& header, std::string_view stored, DType type, std::byte* out,
             const Location& where) {
  const std::size_t size = size_of(header.type);
  const std::size_t count = stored.size() / size;
  std::vector<std::optional<long double>> misfits(count / kBlock + 1);
  parallel_pieces(count, kBlock, [&](std::size_t begin, std::size_t end) {
    std::string piece(stored.substr(begin * size, (end - begin) * size));
    for (std::size_t at = 0; header.swapped && at < piece.size(); at += size) {
      std::reverse(&piece[at], &piece[at + size]);
    }
    misfits[begin / kBlock] = convert_piece(header.type, std::as_bytes(std::span(piece)), type,
                                            out + begin * size_of(type));
  });
  for (const std::optional<long double>& misfit : misfits) {
    if (misfit) {
      throw UserError(where, fmt::format("holds {}, which a tensor of {} cannot",
                                         static_cast<double>(*misfit), name_of(type)));
    }
  }
}

DType type_of_elements(const NpyHeader& header, DType wanted, const Location& where) {
  const bool may_be_bits =
      is_integer(header.type) && !is_integer(wanted) && size_of(header.type) == size_of(wanted);
  if (header.is_raw && size_of(header.type) == 2) {
    return DType::bf16;
  }
  if (may_be_bits && !numpy_has(wanted)) {
    return wanted;
  }
  if (header.is_raw) {
    throw UserError(
        where,
        "holds bytes that don't say which 8-bit float they are; save it with astype('float32')");
  }
  if (may_be_bits && wanted == DType::f16) {
    throw UserError(
        where,
        "holds 16-bit integers, which could be values or the bits of f16; save it as float16");
  }
  return header.type;
}

// Any shape with as many elements will do, but for one that looks transposed.
void check_shape(const Shape& given, const Shape& wanted, const Location& where) {
  Shape own = given;
  Shape other = wanted;
  std::erase(own, 1);
  std::erase(other, 1);
  double count = 1;
  for (const std::int64_t extent : own) {
    count *= static_cast<double>(std::max<std::int64_t>(extent, 0));
  }
  const bool is_transposed = own != other && std::ranges::is_permutation(own, other);
  if (is_transposed || count != static_cast<double>(element_count(wanted))) {
    throw UserError(
        where,
        fmt::format("has the shape [{}], but the tensor has [{}]{}", fmt::join(given, ", "),
                    fmt::join(wanted, ", "),
                    is_transposed ? "; transpose it, or flatten it if its order is right" : ""));
  }
}

}  // namespace

void decode_npy(std::string_view file, const Location& where, const TensorView& into,
                std::optional<DType> stands_for) {
  NpyHeader header = take_npy_header(file, where);
  header.type = type_of_elements(header, stands_for.value_or(into.type), where);
  check_shape(header.shape, into.shape, where);
  const std::size_t needed = element_count(into.shape) * size_of(header.type);
  if (file.size() != needed) {
    throw UserError(where, fmt::format("{}: its shape needs {} bytes of data, and it has {}",
                                       file.size() < needed ? "is truncated" : "is too long",
                                       needed, file.size()));
  }
  if (!header.fortran_order || header.shape.empty()) {
    convert(header, file, into.type, into.bytes.data(), where);
    return;
  }
  std::vector<std::byte> transposed(into.bytes.size());
  convert(header, file, into.type, transposed.data(), where);
  Shape strides = row_major_strides({header.shape.rbegin(), header.shape.rend()});
  std::ranges::reverse(strides);
  gather({header.shape, strides}, {into.type}, transposed, into.bytes);
}

void write_npy(const std::filesystem::path& path, const TensorView& tensor) {
  const DType stored = numpy_has(tensor.type) ? tensor.type : DType::f32;
  const std::size_t count = element_count(tensor.shape);
  std::string file = npy_header_for(stored, tensor.shape);
  const std::size_t header_bytes = file.size();
  file.resize(header_bytes + count * size_of(stored));
  auto* const elements = reinterpret_cast<std::byte*>(file.data()) + header_bytes;
  if (stored == tensor.type) {
    std::copy_n(tensor.bytes.begin(), count * size_of(stored), elements);
  } else {
    convert({tensor.type},
            {reinterpret_cast<const char*>(tensor.bytes.data()), count * size_of(tensor.type)},
            stored, elements, {});
  }
  write_with_backup(path, file);
}

}  // namespace vkbench
