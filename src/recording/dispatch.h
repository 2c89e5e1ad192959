#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "launch/image.h"
#include "launch/interface.h"

// A program's dispatch, apart from its handles and its data. Equal ones count as one.
namespace vkbench::recording {

// An image, or a stretch of memory that takes in all the ranges that overlap in it.
struct Region {
  std::uint64_t bytes = 0;
  bool is_writable = false;
  std::optional<ImageShape> image;
  std::optional<TexelFormat> format;  // Of an image, or of the texel buffers in it.
};

struct Descriptor {
  Slot slot;
  std::optional<std::uint32_t> region;  // A sampler has none.
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint32_t channels = 0;  // Of a texel buffer.
  SamplerState sampler;
};

// A device address among the push constants.
struct Pointer {
  std::uint32_t place = 0;
  std::uint32_t region = 0;
  std::uint64_t offset = 0;
};

struct Kernel {
  std::string name;          // Empty unless the program gave one.
  std::uint64_t module = 0;  // The hash of its words and its entry point.
  Specialization constants;
  std::uint64_t specialized = 0;    // The hash of those two.
  std::uint32_t subgroup_size = 0;  // Where it must be asked for.
  bool is_robust = false;
};

struct DeviceIdentity {
  std::string name;
  std::int64_t id = 0;
  std::uint32_t subgroup_size = 0;
};

struct Dispatch {
  DeviceIdentity device;
  Kernel kernel;
  std::string push_constants;  // With zeros for the pointers.
  std::array<std::uint32_t, 3> groups{};
  bool is_indirect = false;
  std::vector<Region> regions;
  std::vector<Descriptor> descriptors;  // The elements of an array are in order.
  std::vector<Pointer> pointers;
  std::string obstacle;  // Why it can't be recorded.
};

// A snapshot is these parts in order: each region, followed by what it became if it is writable,
// and then the counts of an indirect dispatch.
std::vector<std::uint64_t> snapshot_parts(const Dispatch& dispatch);

using Key = std::uint64_t;
Key key_of(const Dispatch& dispatch);

}  // namespace vkbench::recording
