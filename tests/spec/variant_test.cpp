#include "fixture.h"

namespace vkbench::testing {
namespace {

using Variants = SpecTest;
using Launches = SpecTest;

TEST_F(Variants, TunablesOfEveryKindMultiply) {
  const Spec spec =
      extend("", "tune: {a: [32, device.subgroup_size..64:x2], b: 0.5, c: [true, false], t: F16}");
  EXPECT_THAT(variants_of(spec), ElementsAre("32 0.5 true f16", "32 0.5 false f16",
                                             "64 0.5 true f16", "64 0.5 false f16"));
  EXPECT_THAT(variants_of(spec, {{"a", "1e1"}, {"b", "2"}, {"c", "0"}}),
              ElementsAre("10 2.0 false f16"));
  EXPECT_THAT(error_of([&] { variants_of(spec, {{"a", "1.5"}}); }), HasSubstr("--a: expected an"));
}

TEST_F(Variants, ALetMayFailOnlyWhereItIsNotNeeded) {
  const std::string kernel = "tune: {a: [0, 25, 50]}, let: {q: cols // a}, where: ";
  EXPECT_THAT(variants_of(extend("", kernel + "a > 0 and q < 3")), ElementsAre("50"));
  EXPECT_THAT(error_of([&] { variants_of(extend("", kernel + "q < 3")); }),
              AllOf(HasSubstr("by zero"), HasSubstr("a = 0")));
}

TEST_F(Variants, ALetThatHidesAParamReadsTheParamEachTime) {
  EXPECT_THAT(variants_of(extend("", "tune: {a: 1..3}, let: {cols: cols // a}, where: cols > 40")),
              ElementsAre("1", "2"));
}

TEST_F(Variants, ARangeThatIsEmptyForThisProblemGivesNone) {
  EXPECT_THAT(variants_of(extend("", "tune: {a: 128..cols:x2}")), IsEmpty());
}

TEST_F(Variants, KernelsArePickedByName) {
  const Spec spec = extend("inherit_kernels: true");
  EXPECT_EQ(variants_of(spec).size(), 2);
  EXPECT_EQ(variants_of(spec, {}, {"theirs"}).size(), 1);
  EXPECT_THAT(error_of([&] { variants_of(spec, {}, {"thiers"}); }), HasSubstr("mean 'theirs'?"));
}

TEST_F(Variants, LargeSweepsWorkUpToTheLimit) {
  const Spec spec = extend("", "tune: {a: 1..1000, b: 1..200}, let: {s: a + b}, where: s % 2 == 0");
  EXPECT_EQ(make_variants(spec, first_problem(spec), {}, {}).size(), 100'000);
  EXPECT_THAT(error_of([&] {
                variants_of(spec, {{"b", "1..1001"}});
              }),
              HasSubstr("limit of 1000000 variants"));
}

TEST_F(Launches, DefinesBecomeShaderSource) {
  EXPECT_THAT(launch("defines: {T: $(dtype), B: $(cols > 1), R: $(scale), S: $(1e-7), W: cols, "
                     "E: , M: $(min(rows, 5))u + $(-1), I: $(-inf)}",
                     {{"dtype", "bf16"}, {"scale", "0.1"}})
                  .passes[0]
                  .shader.defines,
              ElementsAre(Pair("T", "uint16_t"), Pair("B", "1"), Pair("R", "0.10000000149011612"),
                          Pair("S", "1.0e-07"), Pair("W", "cols"), Pair("E", ""),
                          Pair("M", "2u + -1"), Pair("I", "uintBitsToFloat(0xff800000u)")));
}

TEST_F(Launches, ArgumentsAreFlattened) {
  const Launch made = launch(
      "args: {m: [[1, 2], [3, rows]], v: {size: cols}, t: [{w: 1}, {w: 2}], p: address(x) + 4 * "
      "cols}");
  std::vector<std::pair<std::string, std::size_t>> sizes;
  for (const Argument& argument : made.passes[0].arguments) {
    sizes.emplace_back(argument.name, argument.values.size());
  }
  ASSERT_THAT(sizes, ElementsAre(Pair("m", 4), Pair("v.size", 1), Pair("t[0].w", 1),
                                 Pair("t[1].w", 1), Pair("p", 1)));
  EXPECT_EQ(std::get<Value>(made.passes[0].arguments[0].values[2]), Value(std::int64_t{3}));
  const Address address = std::get<Address>(made.passes[0].arguments[4].values[0]);
  EXPECT_EQ(address.tensor, "x");
  EXPECT_EQ(address.offset, 400);
}

TEST_F(Launches, PassesMergeOverTheKernel) {
  const Launch made = launch(
      "bind: {0: x, 1.10: s}, subgroup_size: 8, scratch: {s: {shape: rows, type: u32, fill: 0}},"
      "passes: [{groups: [2, 3], target: vulkan1.1, robust: true, float_controls: rte16},"
      "{where: cols < 0}, {bind: {0: ~, out: y}, subgroup_size: 0, optimize: false, entry: go}]");
  ASSERT_EQ(made.passes.size(), 2);
  const Pass& first = made.passes[0];
  const Pass& last = made.passes[1];
  EXPECT_THAT(first.groups, ElementsAre(2, 3, 1));
  EXPECT_EQ(first.subgroup_size, 8);
  EXPECT_EQ(first.shader.vulkan_minor, 1);
  EXPECT_TRUE(first.robust && first.shader.optimize && !last.robust && !last.shader.optimize);
  EXPECT_THAT(first.shader.float_controls, ElementsAre("rte16"));
  ASSERT_EQ(last.binds.size(), 2);
  EXPECT_EQ(last.binds[0].slot, "1.10");
  EXPECT_THAT(last.binds[1].tensors, ElementsAre(::testing::Field(&BoundTensor::name, "y")));
  EXPECT_EQ(last.shader.entry, "go");
  EXPECT_FALSE(last.subgroup_size);
  EXPECT_TRUE(made.scratch.at(0).is_zeroed);
}

TEST_F(Launches, AToleranceIsACountOrStatements) {
  EXPECT_EQ(launch("tune: {a: 3}, tolerance: a / 2").tolerance_ulps, 1.5);
  EXPECT_TRUE(extend("", "tolerance: 'y[r, c] = ulp(y[r, c])'").kernels[0].tolerance);
  EXPECT_THAT(error_of([&] { launch("tolerance: inf"); }), HasSubstr("must be finite"));
}

TEST_F(Launches, InPlaceNeedsLikeLayouts) {
  EXPECT_THAT(launch("in_place: {y: x}").in_place, ElementsAre(Pair("y", "x")));
  for (const std::string y : {"type: f16", "offset: 1"}) {
    EXPECT_THAT(
        error_of([&] { first_launch(extend("tensors: {y: {" + y + "}}", "in_place: {y: x}")); }),
        HasSubstr("'y' cannot start as a copy of 'x'"));
  }
}

}  // namespace
}  // namespace vkbench::testing
