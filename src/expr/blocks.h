#pragma once

#include "expr/expression.h"
#include "expr/job.h"

// Between the blocks of a format and their values, which are f32.
namespace vkbench {

// On all cores.
void decode_blocks(const BlockFormat& format, std::span<const std::byte> blocks,
                   std::span<std::byte> values);

namespace tiles {

Job decoding_job(const BlockFormat& format, const Array& blocks, Array& values);
// `blocks` has the shape of the values, so that the two are cut alike.
Job encoding_job(const BlockFormat& format, const Array& values, Array& blocks);

}  // namespace tiles
}  // namespace vkbench
