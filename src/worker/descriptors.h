#pragma once

#include <vector>

#include "launch/interface.h"
#include "launch/launch.h"

// What a tensor becomes in a binding. Failures are UserErrors at the spec's line.
namespace vkbench {

// For each of the interface's bindings.
std::vector<std::uint32_t> descriptor_counts(const Interface& interface, const Footprint& footprint,
                                             const Pass& pass);

// A view with no declared format converts from the tensor's own type, as a typed Direct3D view
// does.
TexelFormat texel_format_for(const Binding& binding, const Tensor& tensor, const Location& where,
                             std::uint32_t channels = 0);

// For an image or a sampler. An absent tensor gets one texel.
ImageShape image_shape_for(const Binding& binding, const Tensor& tensor, const Location& where);

// A variant's runs use either a tensor's buffer or its image in one format, since nothing keeps the
// two alike between passes.
void check_one_view(const Launch& launch, std::span<const Tensor> tensors,
                    std::span<const Interface* const> interfaces);

}  // namespace vkbench
