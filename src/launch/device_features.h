#pragma once

#include <map>
#include <string>
#include <vector>

#include "launch/interface.h"

namespace vkbench {

// A product of cooperative matrices that a device can do: m x k times k x n, plus m x n.
struct MatrixShape {
  std::uint32_t m = 0;
  std::uint32_t n = 0;
  std::uint32_t k = 0;
  ScalarType a;
  ScalarType b;
  ScalarType c;
  ScalarType result;
  bool flexible = false;          // Any multiples of m, n and k will do.
  std::uint32_t invocations = 0;  // Of a workgroup that holds the matrices; 0 for a subgroup.

  // Whether a matrix may have this side, where the shape has `own`.
  bool fits(std::int64_t side, std::uint32_t own) const {
    return flexible ? side > 0 && side % own == 0 : side == own;
  }
  bool takes(const MatrixType& matrix, std::uint64_t workgroup_invocations) const;
};

// "16x16x16 f16 * f16 + f32 -> f32".
std::string describe(const MatrixShape& shape);

struct DeviceFeatures {
  // Every feature, extension, shader property and SPIR-V capability that this build knows, by its
  // name in the Vulkan registry, and whether the device has it.
  std::map<std::string, bool, std::less<>> named;
  std::vector<MatrixShape> matrices;

  bool has(std::string_view name) const;
};

}  // namespace vkbench
