#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "launch/launch.h"
#include "shader/shader.h"

// Matches what a spec gives to what a shader asks for. Failures are UserErrors at the spec's line.
namespace vkbench {

std::string shader_name(const Pass& pass);

// A value for each of the shader's constants.
Specialization specialize(const Interface& interface, const Pass& pass);

// What the pass binds to this slot. Nothing only for one that is unused, or that holds arguments.
const Bind* bind_for(const Binding& binding, const Pass& pass);

using AddressOf = std::function<std::uint64_t(const Address&, const Location&)>;

// A block's bytes. An argument names a member, alone or after one of `block_names` and a dot.
std::vector<std::byte> pack_block(const Block& block, std::span<const std::string> block_names,
                                  const Pass& pass, const AddressOf& address_of);

// Refuses a constant, argument or binding that its shader lacks. One that several passes share need
// be known to only one of them.
void check_names(std::span<const Pass> passes, std::span<const Interface* const> interfaces);

}  // namespace vkbench
