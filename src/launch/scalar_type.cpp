#include "launch/scalar_type.h"

#include <fmt/format.h>

namespace vkbench {

ScalarType scalar_type_of(DType type) {
  using enum ScalarType::Kind;
  return {type == DType::bf16      ? bfloat
          : type == DType::f8_e4m3 ? float_e4m3
          : type == DType::f8_e5m2 ? float_e5m2
          : !is_integer(type)      ? real
          : round_to(-1, type) < 0 ? signed_integer
                                   : unsigned_integer,
          static_cast<std::uint32_t>(size_of(type))};
}

std::string name_of(ScalarType type) {
  const std::string bits = std::to_string(8 * type.bytes);
  switch (type.kind) {
    case ScalarType::Kind::boolean:
      return "bool";
    case ScalarType::Kind::signed_integer:
      return "i" + bits;
    case ScalarType::Kind::unsigned_integer:
      return "u" + bits;
    case ScalarType::Kind::real:
      return "f" + bits;
    case ScalarType::Kind::bfloat:
      return "bf16";
    case ScalarType::Kind::float_e4m3:
      return "f8_e4m3";
    case ScalarType::Kind::float_e5m2:
      return "f8_e5m2";
    case ScalarType::Kind::address:
      break;
  }
  return "address";
}

std::string scalar_text(std::uint64_t bits, ScalarType type) {
  if (type.kind == ScalarType::Kind::boolean) {
    return bits != 0 ? "true" : "false";
  }
  if (type.is_float()) {
    const DType dtype = parse_dtype(name_of(type)).value();
    const double value = from_bits(bits, dtype);
    const std::string brief = dtype == DType::f32 ? fmt::format("{}", static_cast<float>(value))
                                                  : fmt::format("{}", value);
    // A spec reads digits alone as an integer, which has no -0 and only 64 bits.
    return brief.find_first_of(".ein") == std::string::npos ? brief + ".0" : brief;
  }
  const unsigned unused = 64 - 8 * type.bytes;
  return type.kind == ScalarType::Kind::signed_integer
             ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
             : std::to_string(bits << unused >> unused);
}

}  // namespace vkbench
