#include "numerics/encoding.h"

#include "numerics/formats.h"
#include "numerics/tensor.h"

namespace vkbench {

std::size_t Encoding::bytes_for(std::size_t elements) const {
  return checked_size(elements, size_of(type));
}

std::size_t Encoding::elements_in(std::size_t bytes) const { return bytes / size_of(type); }

long double Encoding::value_at(std::span<const std::byte> stored, std::size_t position) const {
  if (type == DType::i64) {
    return load_bits<std::int64_t>(stored.data(), position);
  }
  if (type == DType::u64) {
    return load_bits<std::uint64_t>(stored.data(), position);
  }
  return with_format(type, [&]<class Format>(Format) {
    return Format::decode(load_bits<typename Format::Bits>(stored.data(), position));
  });
}

}  // namespace vkbench
