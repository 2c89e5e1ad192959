#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace vkbench::testing {

// Names a test after the file that it takes.
inline std::string name_after_path(const ::testing::TestParamInfo<std::string>& test) {
  std::string name = test.param;
  std::ranges::replace(name, '/', '_');
  return name;
}

}  // namespace vkbench::testing
