#include "numerics/npy.h"

#include <algorithm>
#include <vector>

#include "numerics/npy_header.h"
#include "target.h"

void vkbench::fuzz(std::string_view input) {
  // Asks for the file's own shape if a spec could have it, so that the elements get read too.
  Shape shape{2, 3};
  accepted([&] {
    std::string_view rest = input;
    const Shape own = take_npy_header(rest, {}).shape;
    if (std::ranges::all_of(own, [](std::int64_t extent) { return extent >= 0; }) &&
        element_count(own) < 10000) {
      shape = own;
    }
  });
  for (const DType type : {DType::f8_e4m3, DType::f16, DType::f64, DType::i8, DType::u64}) {
    std::vector<std::byte> bytes(element_count(shape) * size_of(type));
    accepted([&] { decode_npy(input, {"fuzz"}, {type, shape, bytes}); });
  }
}
