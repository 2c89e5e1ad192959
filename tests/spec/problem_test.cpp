#include "fixture.h"

namespace vkbench::testing {
namespace {

using Problems = SpecTest;

TEST_F(Problems, ListsMultiplyWithTheFirstParamSlowest) {
  EXPECT_THAT(
      texts_of(make_problems(extend(""), {{"cols", "8..16:x2,8"}, {"rows", "1..3:+2"}}, kDevice)),
      ElementsAre("1 8 1.0 f32", "1 16 1.0 f32", "3 8 1.0 f32", "3 16 1.0 f32"));
}

TEST_F(Problems, ADefaultFollowsTheParamsItNames) {
  const Spec spec = extend("params: {rows: 32 * device.subgroup_size // cols}");
  EXPECT_THAT(texts_of(make_problems(spec, {{"cols", "2,4"}}, kDevice)),
              ElementsAre("512 2 1.0 f32", "256 4 1.0 f32"));
  EXPECT_THAT(error_of([&] { first_problem(spec, {{"cols", "0"}}); }), HasSubstr("cols = 0"));
  EXPECT_THAT(error_of([&] { first_problem(extend("params: {rows: cols, cols: rows}")); }),
              HasSubstr("s.yaml:4: a cycle leaves these params without a value: cols, rows"));
}

TEST_F(Problems, ValuesTakeTheKindOfTheDefault) {
  const Problem problem = first_problem(
      extend(""), {{"rows", "1_000"}, {"cols", "1e3"}, {"scale", "2"}, {"dtype", "float16"}});
  EXPECT_THAT(texts_of({problem}), ElementsAre("1000 1000 2 f16"));
  EXPECT_EQ(problem.scope.at("scale"), Value(2.0));
}

TEST_F(Problems, RealsAreRoundedToF32AndShownAsTyped) {
  const Problem problem = first_problem(extend("params: {scale: 1.0e-6}\nlet: {seen: scale}"));
  EXPECT_EQ(problem.params[2].text, "1.0e-6");
  EXPECT_EQ(problem.scope.at("seen"), Value(double{1.0e-6F}));
}

TEST_F(Problems, AnOptionalParamShowsOnlyWhereItIsChangedOrSwept) {
  const Spec spec = extend("optional_params: {stride: cols, scale: 0.1}");
  EXPECT_THAT(texts_of(make_problems(spec, {{"cols", "8"}, {"stride", "8,100"}, {"scale", "1e-1"}},
                                     kDevice)),
              ElementsAre("2 8 f32 8", "2 8 f32 100"));
  EXPECT_THAT(texts_of(make_problems(spec, {{"cols", "8,9"}, {"stride", "8"}}, kDevice)),
              ElementsAre("2 8 f32", "2 9 f32 8"));
  EXPECT_EQ(first_problem(spec).scope.at("stride"), Value(std::int64_t{100}));
  const auto child =
      folder_.write("c.yaml", "extends: s.yaml\ninherit_kernels: true\nparams: {stride: 5}");
  EXPECT_THAT(texts_of({first_problem(load_spec(child.string()))}), ElementsAre("2 100 f32 5"));
}

TEST_F(Problems, BadFlagsNameTheFlagAndTheCause) {
  const std::vector<std::pair<Override, std::string>> mistakes{
      {{"cols", "1.5"}, "--cols: expected an integer"},
      {{"cols", "f32"}, "--cols: expected a number"},
      {{"cols", "1,024"}, "--cols: "},
      {{"dtype", "3"}, "--dtype: expected a type"},
      {{"scale", "1e39"}, "--scale: 1e39 is too large"},
      {{"cols", ""}, "--cols: a value is missing"},
      {{"cols", "1,,2"}, "--cols: a value is missing"},
      {{"cols", "8..1"}, "--cols: the range 8..1 is empty"},
      {{"cols", "1...8"}, "is no range"},
      {{"cols", "1..8:2"}, "is no range"},
      {{"cols", "1..8:+0"}, "a step of at least 1"},
      {{"cols", "0..8:x2"}, "a start of at least 1"},
      {{"cols", "1..1e18"}, "limited to 100000 values"},
      {{"cols", "1..20000"}, "limit of 10000 problems"},
      {{"cols", "0"}, "a dimension of 'x' must be at least 1, but 'cols' is 0"},
      {{"cols", "-1"}, "'cols' is -1"},
      {{"cols", "2**62"}, "passes the limit of 1 TiB"}};
  const Spec spec = extend("");
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { first_problem(spec, {mistake.first}); }), HasSubstr(mistake.second));
  }
}

TEST_F(Problems, CasesAreDistinctAndFlagsReplaceTheirValues) {
  const Spec spec = extend("cases:\n- {rows: 1, cols: [1, 2]}\n- {cols: 2..3, rows: cols - 1}");
  EXPECT_THAT(texts_of(make_cases(spec, {}, kDevice)),
              ElementsAre("1 1 1.0 f32", "1 2 1.0 f32", "2 3 1.0 f32"));
  EXPECT_THAT(texts_of(make_cases(spec, {{"cols", "9"}}, kDevice)),
              ElementsAre("1 9 1.0 f32", "8 9 1.0 f32"));
}

TEST_F(Problems, AKernelsCasesBindOnlySpecsThatOwnIt) {
  const Spec spec = extend("", "cases: [{cols: 7}]");
  EXPECT_THAT(texts_of(make_cases(spec, {}, kDevice)), ElementsAre("2 100 1.0 f32", "2 7 1.0 f32"));
  const auto child =
      folder_.write("c.yaml", "extends: s.yaml\nkernels: {c: {shader: k.comp, groups: 1}}");
  EXPECT_EQ(make_cases(load_spec(child.string(), {.builtin = true}), {}, kDevice).size(), 1);
}

TEST_F(Problems, RequireRefusesAProblemAndSkipsACase) {
  const Spec spec =
      extend("require: [cols != 3]\nlet: {q: 1 // (cols - 3)}\ncases: [{cols: 3..4}]");
  EXPECT_THAT(error_of([&] {
                first_problem(spec, {{"cols", "3,4"}});
              }),
              HasSubstr("s.yaml:4: twice requires `cols != 3`, which is false (cols = 3)"));
  EXPECT_THAT(texts_of(make_cases(spec, {}, kDevice)), ElementsAre("2 4 1.0 f32"));
  EXPECT_THAT(error_of([&] { make_cases(spec, {{"cols", "3"}}, kDevice); }), HasSubstr("requires"));
}

TEST_F(Problems, ViewsKeepOnlyStridesThatMatter) {
  const Problem problem = first_problem(extend(
      "tensors:\n  x: {view: [4, 50], strides: [1, 4], offset: 1}\n  y: {strides: [cols, 1]}"));
  EXPECT_THAT(problem.tensors[0].layout.view, ElementsAre(4, 50));
  EXPECT_THAT(problem.tensors[0].layout.strides, ElementsAre(1, 4));
  EXPECT_EQ(problem.tensors[0].layout.offset, 1);
  EXPECT_THAT(problem.tensors[1].layout.strides, IsEmpty());
}

TEST_F(Problems, ImpossibleViewsAreRefused) {
  const auto refusal = [&](const std::string& y) {
    return error_of([&] { first_problem(extend("tensors: {y: {" + y + "}}")); });
  };
  EXPECT_THAT(refusal("strides: [cols - 1, 1]"), HasSubstr("overlaps itself"));
  EXPECT_THAT(refusal("strides: [0, 1]"), HasSubstr("overlaps itself"));
  EXPECT_THAT(refusal("strides: [-1, 1]"), HasSubstr("at least 0"));
  EXPECT_THAT(refusal("strides: [2**62, 1]"), HasSubstr("limit"));
  EXPECT_THAT(refusal("view: [3, 3]"), HasSubstr("as many elements"));
  EXPECT_THAT(refusal("where: false"), HasSubstr("every output is absent"));
}

TEST_F(Problems, AnAbsentTensorNeedsNoValidShape) {
  const Problem problem =
      first_problem(extend("tensors: {x: {shape: [0, 0], where: false}}\nflops: rows * cols"));
  EXPECT_FALSE(problem.tensors[0].present);
  EXPECT_EQ(problem.flops, 200);
}

}  // namespace
}  // namespace vkbench::testing
