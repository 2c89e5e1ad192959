#include "report/junit.h"

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "report/figures.h"
#include "result/values.h"

namespace vkbench {
namespace {

using TestCases = std::vector<const TestCase*>;

void set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable_line(text).c_str();
}

void set_counts(pugi::xml_node node, const TestCases& cases) {
  const auto count = [&](TestResult result) {
    return std::ranges::count(cases, result, &TestCase::result);
  };
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = count(TestResult::failure);
  node.append_attribute("errors") = count(TestResult::error);
  node.append_attribute("skipped") = count(TestResult::skipped);
}

void add_case(pugi::xml_node suite, const TestCase& test) {
  const Row& row = *test.row;
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", describe_problem(row));
  set(node, "name", describe_variant(row));
  set(node, "time", std::to_string(row.time ? row.time->us * 1e-6 : 0));
  if (test.result == TestResult::passed) {
    if (!test.message.empty()) {
      node.append_child("system-out").text() = printable(test.message).c_str();
    }
    return;
  }
  constexpr std::array kElements{"", "failure", "error", "skipped"};
  pugi::xml_node result = node.append_child(kElements.at(static_cast<std::size_t>(test.result)));
  set(result, "message", test.message);
  if (test.result != TestResult::skipped) {
    set(result, "type", test.type);
    result.text() = printable(test.message + (row.replay.empty() ? "" : "\n" + row.replay)).c_str();
  }
}

}  // namespace

std::vector<TestCase> test_cases_of(const Rows& rows) {
  std::vector<TestCase> cases;
  for (const Row* row : rows) {
    const TestResult result = row->status == Status::ok      ? TestResult::passed
                              : row->status == Status::wrong ? TestResult::failure
                              : row->status == Status::error ? TestResult::error
                                                             : TestResult::skipped;
    cases.push_back({row, result, name_of(row->status), row->reason});
  }
  return cases;
}

std::string to_junit(const std::vector<TestCase>& cases) {
  const TestCases all = pointers_to<TestCase>(cases);
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "vkbench");
  set_counts(root, all);
  const auto suite_name = [](const TestCase* test) {
    return test->row->op + " on " + describe_device(*test->row, true);
  };
  for (const TestCases& group : group_by(all, suite_name)) {
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", suite_name(group.front()));
    set_counts(suite, group);
    for (const TestCase* test : group) {
      add_case(suite, *test);
    }
  }
  std::ostringstream out;
  document.save(out, "  ");
  return std::move(out).str();
}

}  // namespace vkbench
