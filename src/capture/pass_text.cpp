#include "capture/pass_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "base/text.h"
#include "spec/names.h"

namespace vkbench::capture {
namespace {

using recording::Descriptor;
using recording::Dispatch;

bool is_plain(const std::string& name) {
  return std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_.[]").find(static_cast<char>(c)) != std::string_view::npos;
  });
}

std::string list_of(const std::vector<std::string>& items) {
  return items.size() == 1 ? items.front() : fmt::format("[{}]", fmt::join(items, ", "));
}

class PassWriter {
 public:
  PassWriter(const Dispatch& dispatch, const Reflection& shader, std::span<const Operand> operands)
      : dispatch_(dispatch), shader_(shader), interface_(shader.interface), operands_(operands) {}

  PassText write() {
    add_settings();
    for (const SpecializationConstant& constant : interface_.constants) {
      const auto given = dispatch_.kernel.constants.find(constant.id);
      const bool is_named = spec::is_identifier(constant.name) &&
                            std::ranges::count(interface_.constants, constant.name,
                                               &SpecializationConstant::name) == 1;
      add("constants", is_named ? constant.name : std::to_string(constant.id),
          scalar_text(
              given != dispatch_.kernel.constants.end() ? given->second : constant.default_bits,
              constant.type));
    }
    add_arguments(interface_.push_constants, "", dispatch_.push_constants, dispatch_.pointers);
    for (const Binding& binding : interface_.bindings) {
      if (const Operand* values = binding.used ? readable_uniforms(binding) : nullptr) {
        add_arguments(binding.block, binding.names.front() + ".", values->before, {});
        text_.unbound.push_back(values->name);
      }
    }
    for (const Binding& binding : interface_.bindings) {
      if (binding.used && readable_uniforms(binding) == nullptr) {
        add_bind(binding);
      }
    }
    for (const SamplerState& sampler : samplers_) {
      add("scratch", sampler_name(sampler),
          fmt::format("{{shape: [1, 1, 1], type: f32, image: 2d{}}}", sampler_key(sampler)));
    }
    for (const Operand& operand : operands_) {
      if (operand.region.is_writable) {
        add("in_place", operand.name, operand.name + "_before");
      }
    }
    return text_;
  }

 private:
  void add(const std::string& map, const std::string& key, const std::string& value) {
    if (std::exchange(open_map_, map) != map) {
      text_.keys += fmt::format("  {}:\n", map);
    }
    text_.keys += fmt::format("    {}: {}\n", key, value);
  }

  void add_settings() {
    const recording::Kernel& kernel = dispatch_.kernel;
    std::string& keys = text_.keys;
    keys += interface_.entry != "main" ? fmt::format("  entry: {:?}\n", interface_.entry) : "";
    keys += fmt::format("  groups: [{}]\n", fmt::join(dispatch_.groups, ", "));
    keys += kernel.is_robust ? "  robust: true\n" : "";
    if (kernel.subgroup_size > 0) {
      keys += fmt::format("  subgroup_size: {}\n", kernel.subgroup_size);
    } else if (shader_.habits.uses_subgroups) {
      keys += fmt::format(
          "  where: device.subgroup_size == {}  # The program may have chosen it for that.\n",
          dispatch_.device.subgroup_size);
    }
  }

  void add_arguments(const Block& block, const std::string& prefix, std::string_view bytes,
                     std::span<const recording::Pointer> pointers) {
    for (const Member& member : block.members) {
      std::vector<std::string> values;
      for (const std::uint32_t offset : member.offsets) {
        const auto pointer = std::ranges::find_if(pointers, [&](const auto& each) {
          return offset - each.place < sizeof(std::uint64_t);
        });
        if (pointer == pointers.end()) {
          std::uint64_t bits = 0;
          std::memcpy(&bits, &bytes[offset], member.type.bytes);
          if (member.type.kind == ScalarType::Kind::address && bits != 0) {
            throw UserError("an address among its arguments is in no buffer");
          }
          values.push_back(scalar_text(bits, member.type));
        } else if (member.type.bytes < 8 &&
                   std::ranges::count(member.offsets,
                                      offset == pointer->place ? offset + 4 : pointer->place) ==
                       0) {
          throw UserError("an address is split between two arguments");
        } else if (offset == pointer->place) {
          values.push_back(
              fmt::format("address({}) + {}", operands_[pointer->region].name, pointer->offset));
        }
      }
      add("args", is_plain(member.name) ? prefix + member.name : member.place, list_of(values));
    }
  }

  std::vector<Descriptor> descriptors_of(const Binding& binding) const {
    std::vector<Descriptor> found;
    std::ranges::copy_if(dispatch_.descriptors, std::back_inserter(found),
                         [&](const Descriptor& each) {
                           return each.slot == Slot{binding.set, binding.binding};
                         });
    return found;
  }

  // A small uniform buffer with names reads better as `args` than as a tensor.
  const Operand* readable_uniforms(const Binding& binding) const {
    constexpr std::uint32_t kMostBytes = 1024;
    const std::uint32_t region = descriptors_of(binding).front().region.value_or(0);
    const auto is_readable = [](const Member& member) {
      return is_plain(member.name) && member.name != member.place;
    };
    return binding.kind == Binding::Kind::uniform && !binding.is_array &&
                   binding.block.bytes <=
                       std::min<std::uint64_t>(kMostBytes, operands_[region].region.bytes) &&
                   !binding.names.empty() && spec::is_identifier(binding.names.front()) &&
                   !operands_[region].region.is_writable &&
                   std::ranges::all_of(binding.block.members, is_readable) &&
                   std::ranges::count(dispatch_.descriptors, region, &Descriptor::region) == 1
               ? &operands_[region]
               : nullptr;
  }

  std::string sampler_name(const SamplerState& sampler) {
    const auto found = std::ranges::find(samplers_, sampler);
    const auto index = found - samplers_.begin();
    if (found == samplers_.end()) {
      samplers_.push_back(sampler);
    }
    return fmt::format("Sampler{}", index);  // No operand's name has a capital.
  }

  std::string bound_text(const Descriptor& descriptor) {
    if (!descriptor.region) {
      return sampler_name(descriptor.sampler);
    }
    const Operand& operand = operands_[*descriptor.region];
    std::string keys =
        descriptor.channels > 1 ? fmt::format(", channels: {}", descriptor.channels) : "";
    if (!operand.region.image && descriptor.bytes < operand.region.bytes) {
      keys += fmt::format(", offset: {}, bytes: {}", descriptor.offset, descriptor.bytes);
    }
    return keys.empty() ? operand.name : fmt::format("{{tensor: {}{}}}", operand.name, keys);
  }

  void add_bind(const Binding& binding) {
    std::vector<std::string> tensors;
    for (const Descriptor& descriptor : descriptors_of(binding)) {
      tensors.push_back(bound_text(descriptor));
    }
    add("bind",
        binding.set == 0 ? std::to_string(binding.binding)
                         : fmt::format("{}.{}", binding.set, binding.binding),
        list_of(tensors));
  }

  const Dispatch& dispatch_;
  const Reflection& shader_;
  const Interface& interface_;
  std::span<const Operand> operands_;
  std::vector<SamplerState> samplers_;
  std::string open_map_;
  PassText text_;
};

}  // namespace

std::string sampler_key(const SamplerState& sampler) {
  constexpr std::array kAddresses{"repeat", "mirror", "clamp", "border"};
  return sampler == SamplerState{}
             ? ""
             : fmt::format(", sampler: {{filter: {}, address: {}}}",
                           sampler.filter == SamplerState::Filter::linear ? "linear" : "nearest",
                           kAddresses.at(static_cast<std::size_t>(sampler.address)));
}

PassText pass_text(const Dispatch& dispatch, const Reflection& shader,
                   std::span<const Operand> operands) {
  return PassWriter(dispatch, shader, operands).write();
}

}  // namespace vkbench::capture
