#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/groups.h"

namespace vkbench {

enum class TestResult : std::uint8_t { passed, failure, error, skipped };

struct TestCase {
  const Row* row = nullptr;  // For its names and its replay command.
  TestResult result = TestResult::passed;
  std::string_view type;
  std::string message;
};

std::vector<TestCase> test_cases_of(const Rows& rows);

// A suite for each operation and device.
std::string to_junit(const std::vector<TestCase>& cases);

}  // namespace vkbench
