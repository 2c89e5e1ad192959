#pragma once

#include "shader/module.h"

// All that only an old toolchain needs, such as Debian 12's glslang 12 and SPIRV-Tools 2023.1.
namespace vkbench::spirv {

// Its headers lack these.
constexpr auto kOpTypeCooperativeMatrix = static_cast<spv::Op>(4456);
constexpr auto kOpCooperativeMatrixLoad = static_cast<spv::Op>(4457);
constexpr auto kOpCooperativeMatrixStore = static_cast<spv::Op>(4458);
constexpr auto kOpCooperativeMatrixMulAdd = static_cast<spv::Op>(4459);
constexpr auto kOpCooperativeMatrixLength = static_cast<spv::Op>(4460);
constexpr auto kOpConstantCompositeReplicate = static_cast<spv::Op>(4461);
constexpr auto kOpSpecConstantCompositeReplicate = static_cast<spv::Op>(4462);
constexpr auto kOpCompositeConstructReplicate = static_cast<spv::Op>(4463);
constexpr std::uint32_t kEncodingBFloat16 = 0;
constexpr std::uint32_t kEncodingFloat8E4M3 = 4214;
constexpr std::uint32_t kEncodingFloat8E5M2 = 4215;

// The message for a shader that is too new for this build, if the compiler's or the validator's
// log shows that it is.
std::optional<std::string> upgrade_advice(const std::string& log);

// Its glslang declares no capability for narrow arithmetic that is all in calls such as abs or max.
void declare_narrow_arithmetic(Words& words);

// Its unroller drops NoContraction from its copies, which folds a compensated sum to a plain one.
// Between these two calls it leaves such loops for the driver to unroll.
void hold_back_precise_loops(Words& words);
void release_loops(Words& words);

}  // namespace vkbench::spirv
