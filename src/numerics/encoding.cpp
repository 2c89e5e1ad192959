#include "numerics/encoding.h"

#include "numerics/convert.h"
#include "numerics/tensor.h"

namespace vkbench {

std::size_t Encoding::bytes_for(std::size_t elements) const {
  return checked_size(elements, size_of(type));
}

std::size_t Encoding::elements_in(std::size_t bytes) const { return bytes / size_of(type); }

double Encoding::value_at(std::span<const std::byte> stored, std::size_t position) const {
  double value = 0;
  decode(type, &stored[bytes_for(position)], {&value, 1});
  return value;
}

}  // namespace vkbench
