#pragma once

#include <cstdint>
#include <string>

#include "numerics/dtype.h"

namespace vkbench {

// A type as a shader declares it.
struct ScalarType {
  enum class Kind : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    real,  // IEEE 754's.
    bfloat,
    float_e4m3,
    float_e5m2,
    address,
  };

  Kind kind = Kind::real;
  std::uint32_t bytes = 4;

  bool is_float() const {
    return kind == Kind::real || kind == Kind::bfloat || kind == Kind::float_e4m3 ||
           kind == Kind::float_e5m2;
  }
  bool operator==(const ScalarType&) const = default;
};

ScalarType scalar_type_of(DType type);

// "f32", "u8", "bf16", as a spec spells it.
std::string name_of(ScalarType type);

// The value with these bits, as a spec spells it.
std::string scalar_text(std::uint64_t bits, ScalarType type);

}  // namespace vkbench
