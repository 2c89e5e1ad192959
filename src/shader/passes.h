#pragma once

#include <string>
#include <vector>

#include <array>
#include "shader/module.h"

// Checks and rewrites of a module. Each throws a ModuleError.
namespace vkbench::spirv {

// The loosest rules that the members of a block need.
enum class BlockLayout : std::uint8_t { standard, scalar };

BlockLayout validate(const Words& module);

// The compiler that the header names: "Khronos Slang Compiler".
std::string generator_of(const Words& module);

// Drops every other entry point, with all that only those use.
void select_entry(Words& module, const std::string& entry);

// Drops the functions and variables that no entry point uses. What stays keeps its id.
void prune(Words& module);

// Drops names, source text and lines.
void strip(Words& module);

// As `glslc -O` does. Global variables keep their ids.
void optimize(Words& module);

// Whether the module says 1 along each axis, and no constant can change that.
bool has_single_invocation(const Words& module);
// For such a module.
void set_local_size(Words& module, const std::array<std::uint32_t, 3>& size);

// Lets the views of an HLSL module choose their formats, as Direct3D's do. Those that atomics may
// use keep theirs.
void drop_texel_formats(Words& module);

// See ShaderSource::float_controls.
void add_float_controls(Words& module, const std::vector<std::string>& controls);

}  // namespace vkbench::spirv
