#pragma once

#include <optional>
#include <string>

#include "protocol/messages.h"

namespace vkbench {

// A commented spec for the shader, which it names as `written_path`. What can't be read from the
// shader is the name TODO, so that running the spec unfilled points at that line. With `like` it
// extends that operation.
std::string starter_spec(const ShaderSource& source, const Reflection& shader,
                         const std::string& written_path, const std::optional<std::string>& like);

}  // namespace vkbench
