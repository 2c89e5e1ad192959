#include "numerics/convert.h"

#include "numerics/formats.h"
#include "numerics/vectorised.h"

namespace vkbench {

void decode(DType type, const std::byte* elements, std::span<double> values) {
  const std::int64_t start = 0;
  decode_runs(type, elements, {&start, 1}, values.size(), values.data());
}

void decode_runs(DType type, const std::byte* elements, std::span<const std::int64_t> starts,
                 std::size_t length, double* values) {
  with_format(type, [&]<class Format>(Format) {
    const auto value_at = [elements](std::size_t position) {
      return Format::decode(load_bits<typename Format::Bits>(elements, position));
    };
    if (length == 1) {
      for_lanes(starts.size(), [=](std::size_t i) { values[i] = value_at(starts[i]); });
      return;
    }
    vectorised([=] {
      double* run = values;
      for (const std::int64_t start : starts) {
        each_lane(length, [=](std::size_t i) { run[i] = value_at(start + i); });
        run += length;
      }
    });
  });
}

void encode(DType type, std::span<const double> values, std::byte* elements) {
  with_format(type, [&]<class Format>(Format) {
    for_lanes(values.size(),
              [=](std::size_t i) { store_bits(elements, i, Format::encode(values[i])); });
  });
}

}  // namespace vkbench
