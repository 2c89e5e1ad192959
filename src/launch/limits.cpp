#include "launch/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace vkbench {

void check_limit(std::uint64_t needed, std::string_view what, std::uint64_t limit,
                 std::string_view limit_name) {
  if (needed > limit) {
    throw Unsupported(fmt::format("needs {} {}, but {} is {}", needed, what, limit_name, limit));
  }
}

void check_interface(const DeviceLimits& limits, const Interface& interface,
                     std::span<const std::uint32_t> counts) {
  check_limit(interface.push_constants.bytes, "bytes of push constants", limits.push_constant_bytes,
              "maxPushConstantsSize");
  using enum Binding::Kind;
  std::map<Binding::Kind, std::uint64_t> of_kind;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (const Binding& binding = interface.bindings[index]; binding.used) {
      check_limit(binding.set + 1ULL, "descriptor sets", limits.descriptor_sets,
                  "maxBoundDescriptorSets");
      of_kind[binding.kind] += counts[index];
    }
  }
  check_limit(of_kind[storage], "storage buffers", limits.storage_buffers,
              "maxPerStageDescriptorStorageBuffers");
  check_limit(of_kind[uniform], "uniform buffers", limits.uniform_buffers,
              "maxPerStageDescriptorUniformBuffers");
  check_limit(of_kind[storage_image] + of_kind[storage_texel], "storage images",
              limits.storage_images, "maxPerStageDescriptorStorageImages");
  check_limit(of_kind[sampled_image] + of_kind[combined_image] + of_kind[uniform_texel],
              "sampled images", limits.sampled_images, "maxPerStageDescriptorSampledImages");
}

void check_footprint(const DeviceLimits& limits, const Footprint& footprint) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    check_limit(footprint.size[axis], fmt::format("invocations along {}", "xyz"[axis]),
                limits.group_size[axis], fmt::format("maxComputeWorkGroupSize[{}]", axis));
  }
  check_limit(footprint.invocations(), "invocations in a workgroup", limits.invocations,
              "maxComputeWorkGroupInvocations");
  check_limit(footprint.shared_bytes, "bytes of shared memory", limits.shared_bytes,
              "maxComputeSharedMemorySize");
}

void check_subgroups(const DeviceInfo& device, const Interface& interface,
                     const Footprint& footprint, std::uint64_t size) {
  const DeviceLimits& limits = device.limits;
  if (limits.can_require_subgroup_size) {
    if (!std::has_single_bit(size) || size < limits.min_subgroup_size ||
        size > limits.max_subgroup_size) {
      throw Unsupported(
          fmt::format("needs subgroups of {}, but minSubgroupSize is {} and maxSubgroupSize is {}",
                      size, limits.min_subgroup_size, limits.max_subgroup_size));
    }
    check_limit(footprint.invocations() / size, "subgroups in a workgroup", limits.subgroups,
                "maxComputeWorkgroupSubgroups");
  } else if (size != device.subgroup_size ||
             (interface.spirv_version >= kSpirv16 &&
              limits.min_subgroup_size != limits.max_subgroup_size)) {
    // A module gets the device's usual size without asking, but from SPIR-V 1.6 on any of its
    // sizes.
    throw Unsupported(fmt::format(
        "needs subgroups of {}, but the device lacks subgroupSizeControl for compute shaders",
        size));
  }
  if (footprint.size[0] % size != 0) {
    throw Unsupported(fmt::format("full subgroups of {} need a multiple of that along x, not {}",
                                  size, footprint.size[0]));
  }
}

void check_float_modes(const FloatIndependence& independence, const Interface& interface) {
  using enum FloatIndependence::Widths;
  const auto check = [&](FloatIndependence::Widths free, std::string_view property,
                         std::string_view one, std::string_view other) {
    const auto asks = [&](std::string_view mode) {
      return std::ranges::any_of(std::array{16, 32, 64}, [&](int bits) {
        return (bits != 32 || free == none) &&
               contains(interface.features, fmt::format("shader{}Float{}", mode, bits));
      });
    };
    if (free != all && asks(one) && asks(other)) {
      throw Unsupported(
          fmt::format("the device's {} doesn't allow {} at one float width and {} at another",
                      property, one, other));
    }
  };
  check(independence.denormals, "denormBehaviorIndependence", "DenormPreserve",
        "DenormFlushToZero");
  check(independence.rounding, "roundingModeIndependence", "RoundingModeRTE", "RoundingModeRTZ");
}

void check_matrices(const DeviceFeatures& features, const Footprint& footprint) {
  constexpr std::array kUses{"A", "B", "accumulator"};
  const std::uint64_t invocations = footprint.invocations();
  for (const MatrixType& matrix : footprint.matrices) {
    const auto takes = [&](const MatrixShape& shape) { return shape.takes(matrix, invocations); };
    if (std::ranges::none_of(features.matrices, takes)) {
      throw Unsupported(fmt::format(
          "the device lacks a {}x{} cooperative matrix of {} as {}{}; `vkbench devices "
          "--features` lists its shapes",
          matrix.rows, matrix.columns, name_of(matrix.component),
          kUses.at(static_cast<std::size_t>(matrix.use)),
          matrix.spans_workgroup ? fmt::format(" in a workgroup of {}", invocations) : ""));
    }
  }
}

void check_groups(const DeviceLimits& limits, const std::array<std::int64_t, 3>& groups) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    check_limit(groups[axis], fmt::format("workgroups along {}", "xyz"[axis]), limits.groups[axis],
                fmt::format("maxComputeWorkGroupCount[{}]", axis));
  }
}

}  // namespace vkbench
