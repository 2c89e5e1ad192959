#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>

namespace vkbench::testing {

// Checks a RapidCheck property on the same cases in every run.
template <class Property>
void expect_property(int cases, const Property& property) {
  const rc::detail::TestParams params{.seed = 1, .maxSuccess = cases};
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << result;
}

// RapidCheck's own ranges start small and grow.
inline std::int64_t any_in(std::int64_t low, std::int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

}  // namespace vkbench::testing
