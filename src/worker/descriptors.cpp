#include "worker/descriptors.h"

#include <fmt/format.h>

#include "worker/arguments.h"

namespace vkbench {
namespace {

std::string label_of(const Binding& binding) {
  return binding.names.empty() ? fmt::format("binding {}", binding.binding)
                               : "'" + binding.names.front() + "'";
}

// Nothing where the shader can't read that type as its own.
std::optional<TexelFormat> converting_format(const Binding& binding, const Tensor& tensor,
                                             std::uint32_t components) {
  const ScalarType read = binding.element.value_or(ScalarType{});
  const ScalarType stored = scalar_type_of(tensor.encoding.type);
  const bool is_whole = !stored.is_float();
  if (tensor.encoding.block || stored.bytes > 4 ||
      (!is_whole && stored.kind != ScalarType::Kind::real)) {
    return std::nullopt;
  }
  if (read.is_float()) {
    return is_whole && stored.bytes == 4 ? std::nullopt
                                         : std::optional(TexelFormat{stored, components, is_whole});
  }
  return is_whole ? std::optional(TexelFormat{{read.kind, stored.bytes}, components})
                  : std::nullopt;
}

}  // namespace

std::vector<std::uint32_t> descriptor_counts(const Interface& interface, const Footprint& footprint,
                                             const Pass& pass) {
  std::vector<std::uint32_t> counts;
  for (const Binding& binding : interface.bindings) {
    const Bind* given = binding.used ? bind_for(binding, pass) : nullptr;
    const std::size_t count = given != nullptr ? given->tensors.size() : 1;
    const auto length = footprint.array_lengths.find({binding.set, binding.binding});
    const std::uint64_t wanted = length != footprint.array_lengths.end() ? length->second
                                 : binding.is_array                      ? count
                                                                         : 1;
    if (given != nullptr && count != wanted) {
      throw UserError(given->where,
                      fmt::format("{} of {} takes {} tensor{}, and is given {}", label_of(binding),
                                  shader_name(pass), wanted, wanted == 1 ? "" : "s", count));
    }
    counts.push_back(static_cast<std::uint32_t>(count));
  }
  return counts;
}

ImageShape image_shape_for(const Binding& binding, const Tensor& tensor, const Location& where) {
  if (!tensor.present) {
    return {.dimensions = binding.dimensions};
  }
  if (!tensor.image || (binding.is_image() && tensor.image->dimensions != binding.dimensions)) {
    throw UserError(where, fmt::format("{} is {}, so '{}' needs `image: {}d`", label_of(binding),
                                       binding.is_image() ? "an image" : "a sampler", tensor.name,
                                       std::max(binding.dimensions, 2U)));
  }
  return *tensor.image;
}

TexelFormat texel_format_for(const Binding& binding, const Tensor& tensor, const Location& where,
                             std::uint32_t channels) {
  const TexelFormat as_read =
      binding.format.value_or(TexelFormat{binding.element.value_or(ScalarType{})});
  if (!tensor.present) {
    return as_read;
  }
  // Only a store is held to the format that a module declares.
  const bool is_free = !binding.format || binding.kind == Binding::Kind::sampled_image ||
                       binding.kind == Binding::Kind::combined_image;
  if (!binding.is_image()) {
    return is_free || binding.format_is_inferred
               ? converting_format(binding, tensor, channels > 0 ? channels : as_read.components)
                     .value_or(as_read)
               : as_read;
  }
  const ImageShape shape = image_shape_for(binding, tensor, where);
  const std::optional<TexelFormat> own = converting_format(binding, tensor, shape.channels);
  if (!own) {
    throw UserError(where,
                    fmt::format("{} has texels of {}, which an image of {} like '{}' can't give",
                                label_of(binding), name_of(binding.element.value()),
                                name_of(tensor.encoding.type), tensor.name));
  }
  if (!is_free && *own != as_read && !(binding.format_is_inferred && own->component.bytes < 4)) {
    throw UserError(where, fmt::format("{} is declared as {}, but '{}' is {}", label_of(binding),
                                       as_read.text(), tensor.name, own->text()));
  }
  return *own;
}

void check_one_view(const Launch& launch, std::span<const Tensor> tensors,
                    std::span<const Interface* const> interfaces) {
  std::map<std::string, std::optional<TexelFormat>> views;  // Nothing stands for the buffer.
  const auto use = [&](const std::string& name, const Binding& binding, const Location& where) {
    const auto own = std::ranges::find(launch.scratch, name, &Tensor::name);
    const Tensor& tensor =
        own != launch.scratch.end() ? *own : *std::ranges::find(tensors, name, &Tensor::name);
    const auto view =
        binding.is_image() ? std::optional(texel_format_for(binding, tensor, where)) : std::nullopt;
    if (tensor.present && !tensor.is(Tensor::Role::input) &&
        views.try_emplace(name, view).first->second != view) {
      throw UserError(where, fmt::format("'{}' is bound both as an image and as a buffer, or in "
                                         "two formats, and a write to one wouldn't reach the other",
                                         name));
    }
  };
  for (std::size_t index = 0; index < launch.passes.size(); ++index) {
    const Pass& pass = launch.passes[index];
    for (const Binding& binding : interfaces[index]->bindings) {
      const Bind* given = binding.used && binding.kind != Binding::Kind::sampler
                              ? bind_for(binding, pass)
                              : nullptr;
      for (const BoundTensor& bound :
           given != nullptr ? given->tensors : std::vector<BoundTensor>()) {
        use(bound.name, binding, given->where);
      }
    }
    if (pass.indirect) {
      use(pass.indirect->tensor, {}, pass.where);
    }
    for (const Argument& argument : pass.arguments) {
      for (const auto& value : argument.values) {
        if (const auto* address = std::get_if<Address>(&value)) {
          use(address->tensor, {}, argument.where);
        }
      }
    }
  }
}

}  // namespace vkbench
