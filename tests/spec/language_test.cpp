#include "fixture.h"

namespace vkbench::testing {
namespace {

using Language = SpecTest;

TEST_F(Language, FunctionsAreInheritedAndCanBeReplaced) {
  folder_.write("parent.yaml",
                "extends: op.yaml\nfunctions: {half(v): v // 2, mix(a, b): half(a + b)}\nlet: "
                "{middle: mix(rows, cols)}");
  const auto middle = [&](const std::string& more) {
    return first_problem(
               load("extends: parent.yaml\nkernels: {k: {shader: k.comp, groups: half(4)}}\n" +
                    more))
        .scope.at("middle");
  };
  EXPECT_EQ(middle(""), Value(std::int64_t{51}));
  EXPECT_EQ(middle("functions: {half(n): n // 3}"), Value(std::int64_t{34}));
  EXPECT_THAT(error_of([&] { middle("functions: {unused(v): unused(v)}"); }),
              HasSubstr("s.yaml:3: 'unused' calls itself"));
}

TEST_F(Language, AnInputsHashCoversTheFunctionsThatItCalls) {
  const auto hash = [&](const std::string& functions) {
    return extend("inputs: {own: 'x[r, c] = f(c)'}\nfunctions: " + functions).inputs.front().hash;
  };
  EXPECT_NE(hash("{f(v): v}"), hash("{f(v): -v}"));
  EXPECT_EQ(hash("{f(v): v}"), hash("{f(v): v, g(v): 1}"));
}

TEST_F(Language, ListItemsMayHaveConditions) {
  const Spec spec = extend(
      "",
      "tune: {size: [64, {values: 128..512:x2, if: cols > 1024}, {values: [1, 2], if: rows > 2}]}");
  EXPECT_THAT(variants_of(spec), ElementsAre("64"));
  EXPECT_THAT(variants_of(spec, {{"cols", "2000"}, {"rows", "3"}}),
              ElementsAre("64", "128", "256", "512", "1", "2"));
  const Spec only = extend("", "tune: {size: {values: 100 // (rows - 2), if: rows > 2}}");
  EXPECT_THAT(variants_of(only), IsEmpty());
  EXPECT_THAT(variants_of(only, {{"size", "7"}}), ElementsAre("7"));
}

TEST_F(Language, TunablesAndLetsSeeOneAnother) {
  const Spec spec = extend("",
                           "tune: {cache: 4 * steps..4 * steps + 1, block: [8, 16]}, let: {steps: "
                           "cdiv(cols, 4 * block)}, where: block > 0");
  EXPECT_THAT(variants_of(spec), ElementsAre("16 8", "17 8", "8 16", "9 16"));
  EXPECT_THAT(variants_of(spec, {{"block", "0,100"}, {"cache", "block + steps"}}),
              ElementsAre("101 100"));
  EXPECT_THAT(error_of([&] { variants_of(extend("", "tune: {a: 8 // b, b: 0}")); }),
              HasSubstr("division by zero"));
  EXPECT_THAT(error_of([&] { variants_of(extend("", "tune: {a: c, b: a}, let: {c: b}")); }),
              HasSubstr("a cycle leaves 'a'"));
}

TEST_F(Language, ATunablesListTakesTheOperationsNameBeforeTheKernels) {
  EXPECT_THAT(variants_of(extend("let: {width: 4}",
                                 "tune: {width: [width, 2 * width], n: cols}, let: {cols: 1}")),
              ElementsAre("4 100", "8 100"));
}

TEST_F(Language, OneOfNamesTheChoices) {
  const Spec spec = extend("params: {mode: {one_of: [neox, interleaved]}, bits: {one_of: [4, 8]}}",
                           "tune: {way: {one_of: [fast, exact]}}, where: mode == neox or way != "
                           "fast, defines: {MODE: $(mode)}");
  EXPECT_THAT(variants_of(spec), ElementsAre("fast", "exact"));
  EXPECT_THAT(variants_of(spec, {{"mode", "interleaved"}}), ElementsAre("exact"));
  EXPECT_THAT(first_launch(spec).passes[0].shader.defines, ElementsAre(Pair("MODE", "neox")));
  EXPECT_THAT(error_of([&] {
                first_problem(spec, {{"mode", "neoxx"}});
              }),
              HasSubstr("did you mean 'neox'?"));
  EXPECT_EQ(error_of([&] {
              first_problem(spec, {{"mode", "fast"}});
            }),
            "--mode: mode is one of neox, interleaved, not fast");
  EXPECT_THAT(error_of([&] {
                first_problem(spec, {{"bits", "5"}});
              }),
              HasSubstr("one of 4, 8, not 5"));
  EXPECT_THAT(error_of([&] { extend("params: {axis: {one_of: [rows, depth]}}"); }),
              HasSubstr("'rows' cannot be a name here"));
}

TEST_F(Language, AChildsDefaultKeepsTheChoices) {
  folder_.write("parent.yaml", "extends: op.yaml\nparams: {mode: {one_of: [up, down]}}");
  const Spec spec =
      load("extends: parent.yaml\nparams: {mode: down}\nkernels: {k: {shader: k.comp, groups: 1}}");
  EXPECT_THAT(texts_of(make_problems(spec, {}, kDevice)), ElementsAre("2 100 1.0 f32 down"));
  EXPECT_THAT(texts_of(make_problems(spec, {{"mode", "up"}}, kDevice)),
              ElementsAre("2 100 1.0 f32 up"));
}

TEST_F(Language, TablesServeScalarsAndArguments) {
  const Spec spec = extend("let: {sizes: [[8, cols], [3, 4]]}",
                           "tune: {i: 0..1}, groups: 'sizes[0, i]', args: {all: sizes}");
  const Pass pass = first_launch(spec, {{"i", "1"}}).passes[0];
  EXPECT_EQ(pass.groups[0], 100);
  EXPECT_EQ(pass.arguments[0].values.size(), 4);
  EXPECT_THAT(error_of([&] {
                first_launch(spec, {{"i", "2"}});
              }),
              HasSubstr("index 2 of 'sizes' is 2"));
  EXPECT_THAT(error_of([&] { extend("let: {t: [[1, 2], [3]]}"); }),
              HasSubstr("lists of equal length"));
}

TEST_F(Language, ATotalOfGroupsIsFoldedToFit) {
  const auto groups = [&](const std::string& text) {
    return launch("groups: " + text).passes[0].groups;
  };
  EXPECT_THAT(groups("{total: 65535}"), ElementsAre(65535, 1, 1));
  EXPECT_THAT(groups("{total: 65537}"), ElementsAre(32769, 2, 1));
  EXPECT_THAT(groups("{total: 2 ** 33}"), ElementsAre(65535, 43692, 3));
  EXPECT_THAT(groups("[5, {total: 70000}]"), ElementsAre(5, 35000, 2));
  EXPECT_THAT(error_of([&] { groups("[{total: 1}, 2]"); }), HasSubstr("comes last"));
}

TEST_F(Language, ABlockTensorsLayoutCountsBytes) {
  const Spec spec =
      extend("params: {cols: 512, dtype: q4_k}\ntensors: {x: {strides: [1024, 1], offset: 256}}");
  const Tensor x = first_problem(spec).tensors[0];
  EXPECT_THAT(x.shape(), ElementsAre(2, 512));
  EXPECT_EQ(x.buffer_bytes(), 7 * 144);
  EXPECT_THAT(texts_of(make_problems(spec, {{"dtype", "f16,Q8_0"}}, kDevice)),
              ElementsAre("2 512 1.0 f16", "2 512 1.0 q8_0"));
  EXPECT_THAT(error_of([&] {
                first_problem(spec, {{"cols", "300"}});
              }),
              HasSubstr("must be a multiple of 256, and 300 is not"));
  EXPECT_EQ(
      launch("groups: sizeof(q6_k) * block_length(q6_k) * block_length(f32)").passes[0].groups[0],
      210 * 256);
  EXPECT_EQ(launch("let: {q4_0: 7}, groups: q4_0").passes[0].groups[0], 7);
}

TEST_F(Language, APropertyMustCheckAnOutput) {
  EXPECT_THAT(error_of([&] { extend("properties: {p: 'ok[r < rows] = x[r, 0] > 0'}"); }),
              HasSubstr("reads no output"));
  EXPECT_THAT(error_of([&] { extend("properties: {p: 'y[r, c] = 1'}"); }),
              HasSubstr("assigns 'y'"));
}

}  // namespace
}  // namespace vkbench::testing
