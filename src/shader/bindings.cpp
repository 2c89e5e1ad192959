#include "shader/bindings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "shader/block_layout.h"
#include "shader/types.h"

namespace vkbench::spirv {
namespace {

// Formats of 1, 2 and 4 components.
struct TexelFormats {
  ScalarType component;
  bool is_normalized;
  std::array<spv::ImageFormat, 3> formats;
};

using enum ScalarType::Kind;
#define FORMATS(suffix) \
  { spv::ImageFormatR##suffix, spv::ImageFormatRg##suffix, spv::ImageFormatRgba##suffix }
constexpr std::array<TexelFormats, 12> kTexelFormats{{
    {{real, 4}, false, FORMATS(32f)},
    {{real, 2}, false, FORMATS(16f)},
    {{signed_integer, 4}, false, FORMATS(32i)},
    {{signed_integer, 2}, false, FORMATS(16i)},
    {{signed_integer, 1}, false, FORMATS(8i)},
    {{signed_integer, 2}, true, FORMATS(16Snorm)},
    {{signed_integer, 1}, true, FORMATS(8Snorm)},
    {{unsigned_integer, 4}, false, FORMATS(32ui)},
    {{unsigned_integer, 2}, false, FORMATS(16ui)},
    {{unsigned_integer, 1}, false, FORMATS(8ui)},
    {{unsigned_integer, 2}, true, FORMATS(16)},
    {{unsigned_integer, 1}, true, FORMATS(8)},
}};
#undef FORMATS

// Fills in an image, a sampler or a texel buffer. Returns what is unsupported about it, if
// anything.
std::string describe_texels(const Module& module, const Instruction& declared, Binding& binding) {
  using enum Binding::Kind;
  const bool has_sampler = declared.op == spv::OpTypeSampledImage;
  const Instruction& type = has_sampler ? module.definition(declared.operands[0]) : declared;
  if (type.op == spv::OpTypeSampler) {
    binding.kind = sampler;
    return "";
  }
  if (type.op != spv::OpTypeImage) {
    return "no buffer, image or sampler";
  }
  const std::uint32_t dimensions = type.operands[1];
  if ((dimensions != spv::Dim2D && dimensions != spv::Dim3D && dimensions != spv::DimBuffer) ||
      type.operands[2] == 1 || type.operands[3] != 0 || type.operands[4] != 0) {
    return "a 1D, cube, layered, depth or multisampled image";
  }
  binding.writable = type.operands[5] == 2;
  binding.dimensions = dimensions == spv::DimBuffer ? 0 : dimensions == spv::Dim2D ? 2 : 3;
  binding.kind = !binding.is_image() ? (binding.writable ? storage_texel : uniform_texel)
                 : binding.writable  ? storage_image
                 : has_sampler       ? combined_image
                                     : sampled_image;
  binding.element = scalar_type_of(module, type.operands[0]);
  const auto format = static_cast<spv::ImageFormat>(type.operands[6]);
  for (const auto& [component, is_normalized, formats] : kTexelFormats) {
    if (const auto* found = std::ranges::find(formats, format); found != formats.end()) {
      binding.format = {component, 1U << (found - formats.begin()), is_normalized};
    }
  }
  return binding.format || format == spv::ImageFormatUnknown ? "" : "of a packed or 64-bit format";
}

// A struct has one too, if all its members have the same.
std::optional<ScalarType> element_of(const Module& module, Id type) {
  const Instruction& found = without_arrays(module, type);
  if (found.op != spv::OpTypeStruct || found.operands.empty()) {
    return scalar_type_of(module, type);
  }
  const std::optional<ScalarType> first = scalar_type_of(module, found.operands[0]);
  const auto is_same = [&](Id member) { return scalar_type_of(module, member) == first; };
  return std::ranges::all_of(found.operands, is_same) ? first : std::nullopt;
}

void describe_block(const Module& module, const Instruction& type, bool is_storage,
                    Binding& binding) {
  binding.kind = is_storage ? Binding::Kind::storage : Binding::Kind::uniform;
  if (!is_storage) {
    binding.block = layout_of(module, type.result);
  }
  for (std::uint32_t i = 0; is_storage && i < type.operands.size(); ++i) {
    binding.names.push_back(module.name(type.result, i));
    binding.element = element_of(module, type.operands[i]);
    binding.writable |= !module.decoration(type.result, spv::DecorationNonWritable, i);
  }
  binding.names.push_back(module.name(type.result));
}

// Returns what is unsupported about the variable, if anything.
std::string describe(const Module& module, const Instruction& variable, Binding& binding) {
  const Instruction& type = without_arrays(module, pointee_of(module, variable));
  binding.is_array = type.result != pointee_of(module, variable);
  if (type.op != spv::OpTypeStruct) {
    return describe_texels(module, type, binding);
  }
  // Before SPIR-V 1.3 a storage buffer was a uniform one with this decoration.
  describe_block(module, type,
                 variable.operands[0] == spv::StorageClassStorageBuffer ||
                     module.decoration(type.result, spv::DecorationBufferBlock),
                 binding);
  return "";
}

// One binding for each declaration, whose first name is its variable's, even where that is empty.
std::vector<Binding> declared_bindings(const Module& module, const std::set<Id>& used) {
  std::vector<Binding> bindings;
  for (const Instruction& variable : module.declarations()) {
    const Id id = variable.result;
    const auto number = module.decoration(id, spv::DecorationBinding);
    if (!number || variable.op == spv::OpDecorationGroup) {
      continue;
    }
    Binding binding{.set = module.decoration(id, spv::DecorationDescriptorSet).value_or(0),
                    .binding = *number,
                    .names = {module.name(id)},
                    .used = used.contains(id)};
    const std::string unsupported =
        variable.op == spv::OpVariable ? describe(module, variable, binding) : "an untyped buffer";
    binding.writable &= !module.decoration(id, spv::DecorationNonWritable);
    if (unsupported.empty()) {
      bindings.push_back(std::move(binding));
    } else if (binding.used) {
      const std::string& name = binding.names.front();
      throw ModuleError(fmt::format(
          "{} is {}, which isn't supported",
          name.empty() ? fmt::format("binding {}", *number) : "'" + name + "'", unsupported));
    }
  }
  return bindings;
}

std::pair<std::uint32_t, std::uint32_t> slot_of(const Binding& binding) {
  return {binding.set, binding.binding};
}

// Slots may share a member's name, and in HLSL a block's. Only a variable's name is surely its own.
void drop_unusable_names(std::vector<Binding>& declared) {
  std::map<std::string, std::set<std::pair<std::uint32_t, std::uint32_t>>> slots;
  for (const Binding& binding : declared) {
    for (const std::string& name : binding.names) {
      slots[name].insert(slot_of(binding));
    }
  }
  for (Binding& binding : declared) {
    const std::string variable = binding.names.front();
    std::erase_if(binding.names, [&](const std::string& name) {
      return name.empty() || name.starts_with('@') || (name != variable && slots[name].size() > 1);
    });
  }
}

void merge(Binding& slot, const Binding& alias) {
  if (slot.kind != alias.kind && alias.used) {
    throw ModuleError(fmt::format("set {}, binding {} is declared as two kinds of descriptor",
                                  slot.set, slot.binding));
  }
  for (const std::string& name : alias.names) {
    if (std::ranges::find(slot.names, name) == slot.names.end()) {
      slot.names.push_back(name);
    }
  }
  slot.writable |= alias.writable;
  if (slot.kind == alias.kind && alias.used == slot.used) {
    slot.block.bytes = std::max(slot.block.bytes, alias.block.bytes);
    slot.block.members.insert(slot.block.members.end(), alias.block.members.begin(),
                              alias.block.members.end());
  }
}

}  // namespace

std::vector<Binding> bindings_of(const Module& module, const std::set<Id>& used) {
  std::vector<Binding> declared = declared_bindings(module, used);
  drop_unusable_names(declared);
  // A declaration in use leads its slot, and so decides its kind.
  std::ranges::stable_sort(declared, {}, [](const Binding& binding) {
    return std::pair(slot_of(binding), !binding.used);
  });
  std::vector<Binding> slots;
  for (Binding& binding : declared) {
    if (slots.empty() || slot_of(slots.back()) != slot_of(binding)) {
      binding.names.erase(std::unique(binding.names.begin(), binding.names.end()),
                          binding.names.end());
      slots.push_back(std::move(binding));
    } else {
      merge(slots.back(), binding);
    }
  }
  return slots;
}

}  // namespace vkbench::spirv
