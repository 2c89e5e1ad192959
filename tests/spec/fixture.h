#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "spec/variant.h"
#include "support/sandbox.h"

namespace vkbench::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

inline const DeviceFacts kDevice{32, 1024, 49152, 1 << 27, false};

// The folder holds k.comp, and op.yaml: a small operation with one kernel, `theirs`.
class SpecTest : public ::testing::Test {
 protected:
  SpecTest();

  Spec load(std::string_view yaml, const LoadOptions& options = {}) const;

  // op.yaml with these keys on top, and a kernel `k` with these keys on one line.
  Spec extend(const std::string& top, const std::string& kernel = "") const;
  Launch launch(const std::string& kernel, const std::vector<Override>& overrides = {}) const;

  Sandbox folder_;
};

// The message of the UserError that it throws.
std::string error_of(const std::function<void()>& action);

Problem first_problem(const Spec& spec, const std::vector<Override>& overrides = {});
Launch first_launch(const Spec& spec, const std::vector<Override>& overrides = {});

// One string for each problem or variant: "3 64 f32".
std::vector<std::string> texts_of(const std::vector<Problem>& problems);
std::vector<std::string> variants_of(const Spec& spec, const std::vector<Override>& overrides = {},
                                     const std::vector<std::string>& kernels = {});

}  // namespace vkbench::testing
