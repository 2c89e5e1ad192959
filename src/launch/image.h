#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

#include "launch/scalar_type.h"

namespace vkbench {

struct SamplerState {
  // In Vulkan's order.
  enum class Filter : std::uint8_t { nearest, linear };
  enum class Address : std::uint8_t { repeat, mirror, clamp, border };

  Filter filter = Filter::nearest;
  Address address = Address::clamp;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the generated comparison with 0.
  auto operator<=>(const SamplerState&) const = default;
};

// How a dense tensor lies in an image, for the shaders that bind it as one.
struct ImageShape {
  std::uint32_t dimensions = 2;
  std::array<std::uint32_t, 3> extent{1, 1, 1};  // Width, height and depth.
  std::uint32_t channels = 4;
  SamplerState sampler;

  bool operator==(const ImageShape&) const = default;
};

// Of an image or a texel buffer.
struct TexelFormat {
  ScalarType component;
  std::uint32_t components = 1;
  bool is_normalized = false;  // Its integers stand for reals from 0 or -1 to 1.

  std::uint32_t bytes() const { return component.bytes * components; }
  // "4 x f16", "1 x u8, normalised".
  std::string text() const {
    return std::to_string(components) + " x " + name_of(component) +
           (is_normalized ? ", normalised" : "");
  }
  bool operator==(const TexelFormat&) const = default;
};

}  // namespace vkbench
