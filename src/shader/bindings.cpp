#include "shader/bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "shader/block_layout.h"
#include "shader/module.h"

namespace vkbench {
namespace {

using spirv::ModuleError;
using spirv_cross::Compiler;
using spirv_cross::Resource;
using spirv_cross::SPIRType;

// Formats of 1, 2 and 4 components.
struct TexelFormats {
  ScalarType element;
  std::array<spv::ImageFormat, 3> formats;
};

using enum ScalarType::Kind;
constexpr std::array<TexelFormats, 8> kTexelFormats{{
    {{real, 4}, {spv::ImageFormatR32f, spv::ImageFormatRg32f, spv::ImageFormatRgba32f}},
    {{real, 2}, {spv::ImageFormatR16f, spv::ImageFormatRg16f, spv::ImageFormatRgba16f}},
    {{signed_integer, 4}, {spv::ImageFormatR32i, spv::ImageFormatRg32i, spv::ImageFormatRgba32i}},
    {{signed_integer, 2}, {spv::ImageFormatR16i, spv::ImageFormatRg16i, spv::ImageFormatRgba16i}},
    {{signed_integer, 1}, {spv::ImageFormatR8i, spv::ImageFormatRg8i, spv::ImageFormatRgba8i}},
    {{unsigned_integer, 4},
     {spv::ImageFormatR32ui, spv::ImageFormatRg32ui, spv::ImageFormatRgba32ui}},
    {{unsigned_integer, 2},
     {spv::ImageFormatR16ui, spv::ImageFormatRg16ui, spv::ImageFormatRgba16ui}},
    {{unsigned_integer, 1}, {spv::ImageFormatR8ui, spv::ImageFormatRg8ui, spv::ImageFormatRgba8ui}},
}};

// Each of these fills in its kind of binding, and returns what is unsupported about it, if
// anything.
std::string describe_texels(const Compiler& module, const Resource& resource, Binding& binding) {
  const SPIRType& type = module.get_type(resource.base_type_id);
  const bool image = type.basetype == SPIRType::Image || type.basetype == SPIRType::SampledImage;
  if (!image || type.image.dim != spv::DimBuffer) {
    return type.basetype == SPIRType::AccelerationStructure ? "an acceleration structure"
                                                            : "an image or sampler";
  }
  const bool storage = type.image.sampled == 2;
  binding.kind = storage ? Binding::Kind::storage_texel : Binding::Kind::uniform_texel;
  binding.writable = storage && !module.has_decoration(resource.id, spv::DecorationNonWritable);
  binding.element = scalar_type_of(module.get_type(type.image.type));
  binding.texel_format_declared = type.image.format != spv::ImageFormatUnknown;
  for (const auto& [element, formats] : kTexelFormats) {
    if (const auto* found = std::ranges::find(formats, type.image.format); found != formats.end()) {
      binding.element = element;
      binding.texel_components = 1U << (found - formats.begin());
      return "";
    }
  }
  return binding.texel_format_declared ? "a texel buffer of a normalised, packed or 64-bit format"
                                       : "";
}

std::string describe_storage(const Compiler& module, const Resource& resource, Binding& binding) {
  const SPIRType& type = module.get_type(resource.base_type_id);
  binding.kind = Binding::Kind::storage;
  binding.writable = !module.get_buffer_block_flags(resource.id).get(spv::DecorationNonWritable);
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    binding.names.push_back(module.get_member_name(type.self, i));
    binding.element = scalar_type_of(module.get_type(type.member_types[i]));
  }
  binding.names.push_back(module.get_name(type.self));
  return "";
}

std::string describe_uniform(const Compiler& module, const Resource& resource, Binding& binding) {
  binding.kind = Binding::Kind::uniform;
  binding.block = layout_of(module, module.get_type(resource.base_type_id));
  binding.names.push_back(module.get_name(resource.base_type_id));
  return "";
}

// One binding for each declaration, whose first name is its variable's, even where that is empty.
std::vector<Binding> declared_bindings(const Compiler& module,
                                       const std::set<std::uint32_t>& used) {
  std::vector<Binding> bindings;
  const auto add = [&](const auto& resources, auto describe) {
    for (const Resource& resource : resources) {
      Binding binding{.set = module.get_decoration(resource.id, spv::DecorationDescriptorSet),
                      .binding = module.get_decoration(resource.id, spv::DecorationBinding),
                      .names = {module.get_name(resource.id)},
                      .used = used.contains(resource.id)};
      const std::string unsupported = module.get_type(resource.type_id).array.empty()
                                          ? describe(module, resource, binding)
                                          : "an array of descriptors";
      if (unsupported.empty()) {
        bindings.push_back(std::move(binding));
      } else if (binding.used) {
        throw ModuleError(fmt::format("'{}' is {}, which isn't supported: bind single buffers",
                                      resource.name, unsupported));
      }
    }
  };
  const spirv_cross::ShaderResources all = module.get_shader_resources();
  add(all.storage_buffers, describe_storage);
  add(all.uniform_buffers, describe_uniform);
  for (const auto* resources : {&all.storage_images, &all.sampled_images, &all.separate_images,
                                &all.separate_samplers, &all.acceleration_structures}) {
    add(*resources, describe_texels);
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
    throw ModuleError(fmt::format("set {}, binding {} is declared as two kinds of buffer", slot.set,
                                  slot.binding));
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

std::vector<Binding> bindings_of(const Compiler& module, const std::set<std::uint32_t>& used) {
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

}  // namespace vkbench
