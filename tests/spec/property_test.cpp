#include <fmt/format.h>

#include <set>

#include "fixture.h"
#include "spec/value_list.h"
#include "support/property.h"

namespace vkbench::testing {
namespace {

using Properties = SpecTest;

TEST_F(Properties, ARangeHoldsExactlyItsStepsEvenNearOverflow) {
  expect_property(400, [] {
    const bool multiplies = *rc::gen::arbitrary<bool>();
    const std::int64_t first = *rc::gen::inRange<std::int64_t>(1, 1000);
    const std::int64_t last = INT64_MAX - *rc::gen::inRange<std::int64_t>(0, 1000);
    const std::int64_t step = multiplies ? *rc::gen::inRange<std::int64_t>(2, 1000)
                                         : last / *rc::gen::inRange<std::int64_t>(1, 100);
    spec::ValueList list;
    list.append(fmt::format("{}..{}:{}{}", first, last, multiplies ? 'x' : '+', step), {}, {});
    __int128_t expected = first;
    for (const spec::Choice& choice : list.evaluate({}, first)) {
      RC_ASSERT(std::get<std::int64_t>(choice.value) == static_cast<std::int64_t>(expected));
      expected = multiplies ? expected * step : expected + step;
    }
    RC_ASSERT(static_cast<bool>(expected > last));
  });
}

TEST_F(Properties, AnAcceptedOutputViewHasNoTwoElementsInOnePlace) {
  const Spec spec = extend("params: {a: 1, b: 1}\ntensors: {y: {strides: [a, b]}}");
  expect_property(400, [&] {
    const auto small = rc::gen::inRange(1, 7);
    const int rows = *small, cols = *small, a = *small - 1, b = *small - 1;
    const std::string error = error_of([&] {
      first_problem(spec, {{"rows", std::to_string(rows)},
                           {"cols", std::to_string(cols)},
                           {"a", std::to_string(a)},
                           {"b", std::to_string(b)}});
    });
    std::set<int> places;
    for (int i = 0; i < rows * cols; ++i) {
      places.insert(i / cols * a + i % cols * b);
    }
    RC_ASSERT(std::ssize(places) == std::ptrdiff_t{rows} * cols ||
              error.find("overlaps itself") != std::string::npos);
  });
}

TEST_F(Properties, ADamagedSpecLoadsOrNamesItsFile) {
  const std::string sound = folder_.read("op.yaml");
  const auto junk = rc::gen::elementOf(std::vector<std::string>{
      "",   "\n", "\t", "\r", " ", ":", ": ", ",", "[",    "]",  "{",  "}",     "(", ")",   "&a ",
      "*a", "~",  "- ", "? ", "|", "'", "\"", "#", "<<: ", "..", "$(", "---\n", "0", "\xC3"});
  expect_property(400, [&] {
    std::string damaged = sound;
    for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
      damaged.replace(any_in(0, std::ssize(damaged)), *rc::gen::inRange<std::size_t>(0, 4), *junk);
    }
    const std::string error = error_of([&] { first_launch(load(damaged)); });
    RC_LOG() << damaged;
    RC_ASSERT(error == "no error" || error.starts_with(folder_.path("s.yaml").string()));
  });
}

}  // namespace
}  // namespace vkbench::testing
