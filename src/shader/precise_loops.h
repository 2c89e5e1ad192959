#pragma once

#include "shader/module.h"

// The unroller of SPIRV-Tools 2023.1 drops NoContraction from its copies, which folds a compensated
// sum to a plain one. Between these two calls it leaves such loops for the driver to unroll.
namespace vkbench::spirv {

void hold_back_precise_loops(Words& module);
void release_loops(Words& module);

}  // namespace vkbench::spirv
