#pragma once

#include "base/wire.h"
#include "launch/image.h"

namespace vkbench {

FIELDS(ScalarType, kind, bytes)
FIELDS(SamplerState, filter, address)
FIELDS(ImageShape, dimensions, extent, channels, sampler)
FIELDS(TexelFormat, component, components, is_normalized)

}  // namespace vkbench
