#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "launch/image.h"

// What a shader asks of its host.
namespace vkbench {

// A scalar, vector, matrix or array of those, inside a block.
struct Member {
  std::string name;  // From the block down: "cols", "view.size", "taps[1].weight".
  ScalarType type;
  // Of each scalar, in the order that a constructor takes them.
  std::vector<std::uint32_t> offsets;
  std::string place;  // Its name in a module that has none: "_m1._m0".
};

struct Block {
  std::uint32_t bytes = 0;
  std::vector<Member> members;
};

// One slot of a descriptor set. Declarations that alias it are merged.
struct Binding {
  enum class Kind : std::uint8_t {
    storage,
    uniform,
    storage_texel,
    uniform_texel,
    storage_image,
    sampled_image,
    combined_image,
    sampler
  };
  Kind kind = Kind::storage;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::vector<std::string> names;  // Of its blocks, their instances and a storage block's members.
  bool used = true;                // By the entry point.
  bool writable = false;           // Some declaration of it isn't read-only.
  Block block;                     // Of a uniform buffer.
  std::optional<ScalarType>
      element;  // What it reads a texel as, or of a storage buffer's last array.
  std::optional<TexelFormat> format;  // Where it declares one.
  bool format_is_inferred = false;  // From an HLSL type, which says nothing of a component's size.
  std::uint32_t dimensions = 0;     // Of an image.
  bool is_array = false;            // Of descriptors.

  bool is_texel_buffer() const {
    return kind == Kind::storage_texel || kind == Kind::uniform_texel;
  }
  bool is_image() const { return dimensions > 0; }
};

struct SpecializationConstant {
  std::uint32_t id = 0;
  std::string name;                // Empty for an unnamed one, such as a bare `local_size_x_id`.
  ScalarType type;                 // A boolean takes 4 bytes.
  std::uint64_t default_bits = 0;  // The named one's, where two declarations share the id.
};

inline constexpr std::uint32_t kSpirv16 = 0x10600;

struct Interface {
  std::string entry;
  std::vector<Binding> bindings;
  Block push_constants;
  std::vector<SpecializationConstant> constants;  // One for each id.
  std::vector<std::uint32_t> capabilities;        // spv::Capability values.
  std::vector<std::string> extensions;            // SPIR-V's.
  // What else it needs of a device, by Vulkan's names: features that no capability stands for.
  std::vector<std::string> features;
  std::uint32_t spirv_version = 0;  // As in the module's header.
  bool reads_buffer_length = false;
  bool has_workgroup_size = true;  // If not, the compiler has made it 1.
};

// The bits of each specialization constant, by id.
using Specialization = std::map<std::uint32_t, std::uint64_t>;

// A cooperative matrix, as an operand of A * B + C.
struct MatrixType {
  enum class Use : std::uint8_t { a, b, accumulator };  // In SPIR-V's order.

  ScalarType component;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  Use use = Use::a;
  bool spans_workgroup = false;  // If not, a subgroup holds it.
};

using Slot = std::pair<std::uint32_t, std::uint32_t>;  // A descriptor's set and binding.

// What one workgroup takes once the constants are known.
struct Footprint {
  std::array<std::uint32_t, 3> size{1, 1, 1};
  std::uint64_t shared_bytes = 0;
  std::vector<MatrixType> matrices;
  std::map<Slot, std::uint64_t> array_lengths;  // Of the arrays of descriptors that have one.

  std::uint64_t invocations() const { return std::uint64_t{size[0]} * size[1] * size[2]; }
};

}  // namespace vkbench
