#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a shader asks of its host.
namespace vkbench {

struct ScalarType {
  enum class Kind : std::uint8_t { boolean, signed_integer, unsigned_integer, real, address };
  Kind kind = Kind::real;
  std::uint32_t bytes = 4;
};

// A scalar, vector, matrix or array of those, inside a block.
struct Member {
  std::string name;  // From the block down: "cols", "view.size", "taps[1].weight".
  ScalarType type;
  std::vector<std::uint32_t>
      offsets;  // Of each scalar, in the order that a constructor takes them.
};

struct Block {
  std::uint32_t bytes = 0;
  std::vector<Member> members;
};

// One slot of a descriptor set. Declarations that alias it are merged.
struct Binding {
  enum class Kind : std::uint8_t { storage, uniform, storage_texel, uniform_texel };
  Kind kind = Kind::storage;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::vector<std::string> names;  // Of its blocks, their instances and a storage block's members.
  bool used = true;                // By the entry point.
  bool writable = false;           // Some declaration of it isn't read-only.
  Block block;                     // Of a uniform buffer.
  std::optional<ScalarType> element;  // Of a texel, or of a storage buffer's last array.
  std::uint32_t texel_components = 1;
  bool texel_format_declared = false;  // If not, `element` is only what the shader reads it as.
};

struct SpecializationConstant {
  std::uint32_t id = 0;
  std::string name;                // Empty for an unnamed one, such as a bare `local_size_x_id`.
  ScalarType type;                 // A boolean takes 4 bytes.
  std::uint64_t default_bits = 0;  // The named one's, where two declarations share the id.
};

struct Interface {
  std::string entry;
  std::vector<Binding> bindings;
  Block push_constants;
  std::vector<SpecializationConstant> constants;  // One for each id.
  std::vector<std::uint32_t> capabilities;        // spv::Capability values.
  // Each float-control execution mode (a spv::ExecutionMode) with its width in bits.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> float_modes;
  std::uint32_t spirv_version = 0;  // As in the module's header.
  bool reads_buffer_length = false;
  bool has_loops = false;
};

}  // namespace vkbench
