#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "sim/decode/scalar.h"

namespace vkbench::sim {

using spirv::Id;
using spirv::Instruction;

struct Type {
  spv::Op op = spv::OpTypeVoid;
  ScalarType scalar;         // Its own, or that of its components.
  Id element = 0;            // Or what it points to.
  std::uint64_t length = 0;  // In elements, that one invocation holds.
  std::span<const Id> members;
  std::uint64_t scalars = 0;
  std::uint32_t widest = 1;  // The bytes of its largest scalar.
  std::uint32_t rows = 0;    // Of a cooperative matrix.
  std::uint32_t columns = 0;
};

// An object in a variable, less any computed indices.
struct Place {
  Id type = 0;
  std::int64_t offset = 0;
  // Where the module gives no layout, scalars lie one after another and take this much each.
  std::uint32_t pitch = 0;
  std::uint32_t matrix_stride = 0;
  bool row_major = false;
  bool coherent = false;
  bool cooperative = false;
};

struct Pointer {
  std::uint32_t variable = 0;
  Place place;
  std::vector<std::pair<Scalar, Access::Index>> indices;
  // Of one into what a descriptor holds: its slot, and in an array of descriptors its place.
  std::optional<Slot> slot;
  std::optional<Scalar> element;
  std::optional<Slot> sampler;  // Of an image that has been given another's.
  bool may_stray = false;
  bool is_descriptor_array = false;
  Window window;
};

// What the parts of decoding share: types, and the value of each id.
class Decoder {
 public:
  Decoder(const spirv::Module& module, const Target& target);

  const spirv::Module& module() const { return module_; }
  const Target& target() const { return target_; }
  Emitter& emitter() { return emitter_; }

  void declare_type(const Instruction& declaration);
  const Type& type(Id id) const;
  Id type_id_of(Id value) const { return module_.definition(value).type; }
  const Type& type_of(Id value) const { return type(type_id_of(value)); }
  // Those of all its scalars, in order.
  std::vector<ScalarType> scalar_types(Id id) const;

  Scalars scalars(Id id);
  Scalar scalar(Id id) { return scalars(id).at(0); }
  std::uint64_t constant(Id id);
  Pointer pointer(Id id);
  void define(const Instruction& instruction, Scalars scalars);
  void define(Id id, Pointer pointer) { values_[id] = std::move(pointer); }
  void define_as(Id id, Id same);

  Scalar number(std::uint64_t value, ScalarType of = kU32) {
    return constant_bits(emitter_, of, value);
  }
  Scalar given(std::uint32_t id) { return {&emitter_, {id}, kU32}; }
  Scalar lane() { return given(kInvocationIndex) % number(target_.subgroup_size); }

  // A large local array has one home, however often its function is inlined.
  std::unordered_map<Id, std::uint32_t> large_locals;

 private:
  const spirv::Module& module_;
  const Target& target_;
  Emitter emitter_;
  std::unordered_map<Id, Type> types_;
  // Nothing recurses, so a function's ids are simply defined anew at each call.
  std::unordered_map<Id, std::variant<Scalars, Pointer>> values_;
  std::uint64_t scalars_handled_ = 0;
};

[[noreturn]] void lacks(const std::string& what);

// Each takes one family of instructions, and gives false for any other.
bool decode_composite(Decoder& decoder, const Instruction& instruction);
bool decode_arithmetic(Decoder& decoder, const Instruction& instruction);
bool decode_access(Decoder& decoder, const Instruction& instruction);
bool decode_synchronization(Decoder& decoder, const Instruction& instruction);
bool decode_texel(Decoder& decoder, const Instruction& instruction);
bool decode_subgroup(Decoder& decoder, const Instruction& instruction);
bool decode_cooperative_matrix(Decoder& decoder, const Instruction& instruction);
// Any that isn't about control flow.
void decode_instruction(Decoder& decoder, const Instruction& instruction);
void decode_glsl(Decoder& decoder, const Instruction& instruction);
void decode_variable(Decoder& decoder, const Instruction& instruction);
void decode_entry_point(Decoder& decoder, Id function);

// A scalar operand goes with each component of the others.
Scalars for_components(Decoder& decoder, std::span<const Id> operands,
                       const std::function<Scalar(std::span<const Scalar>)>& function);

// Between a normalised integer and the f32 that it stands for.
Scalar from_normalized(Scalar integer);
Scalar to_normalized(Scalar real, ScalarType integer);

Scalars built_in(Decoder& decoder, spv::BuiltIn which);
// The lanes below `count`, as a ballot.
Scalars lanes_below(Decoder& decoder, Scalar count);

// A variable for values of this type, in each invocation.
Pointer new_local(Decoder& decoder, Id type, std::string name = "");
Pointer element_of(Decoder& decoder, Pointer pointer, Scalar index);
// Adds `index` times `stride` bytes.
void advance(Pointer& pointer, Scalar index, std::int64_t stride, std::uint64_t length = 0);
std::int64_t stride_of(const Decoder& decoder, const Place& array);
Scalar address_of(Decoder& decoder, const Pointer& pointer);
// What the pointer's descriptor holds. The first of an array stands for the rest.
Target::Bound bound_to(const Decoder& decoder, const Pointer& pointer);
// A number about what the pointer's own descriptor holds; 0 past the end of an array of them.
Scalar of_descriptor(Decoder& decoder, const Pointer& pointer,
                     const std::function<std::uint64_t(const Target::Bound&)>& number);
// The bytes that are bound to it.
Scalar size_of(Decoder& decoder, const Pointer& buffer);

struct Leaf {
  std::uint32_t offset = 0;
  ScalarType type;
};
// The scalars of the object at a place, with their offsets from there.
std::vector<Leaf> leaves_of(const Decoder& decoder, Place place);

// `operands` are those of the instruction, from its mask of memory operands on.
Scalars load(Decoder& decoder, const Pointer& pointer, const std::vector<Leaf>& leaves,
             std::span<const std::uint32_t> operands = {});
void store(Decoder& decoder, const Pointer& pointer, const std::vector<Leaf>& leaves,
           const Scalars& values, std::span<const std::uint32_t> operands = {});
inline Scalars load(Decoder& decoder, const Pointer& pointer) {
  return load(decoder, pointer, leaves_of(decoder, pointer.place));
}
inline void store(Decoder& decoder, const Pointer& pointer, const Scalars& values) {
  store(decoder, pointer, leaves_of(decoder, pointer.place), values);
}
// Also adds the access's indices to `in`.
Access access_to(const Pointer& pointer, const std::vector<Leaf>& leaves,
                 std::vector<Register>& in);

}  // namespace vkbench::sim
