#include <fmt/format.h>

#include "fixture.h"
#include "spec/names.h"

namespace vkbench::testing {
namespace {

using Load = SpecTest;
using spec::names_of;

TEST_F(Load, AChildGetsTheOperationButNoneOfItsKernelsSettings) {
  const Spec spec = extend("");
  EXPECT_EQ(spec.name, "twice");
  EXPECT_THAT(names_of(spec.kernels), ElementsAre("k"));
  EXPECT_EQ(first_launch(spec).tolerance_ulps, 8);
  EXPECT_THAT(first_launch(spec).passes[0].shader.defines, IsEmpty());
}

TEST_F(Load, BuiltinAddsTheParentsKernelsAsTheyAre) {
  const Spec spec =
      load("extends: op.yaml\nkernels: {theirs: {shader: k.comp, groups: 1}}", {.builtin = true});
  ASSERT_THAT(names_of(spec.kernels), ElementsAre("theirs", "twice.theirs"));
  EXPECT_FALSE(spec.kernels[0].inherited);
  EXPECT_TRUE(spec.kernels[1].inherited);
  const Launch theirs = make_launch(spec, first_problem(spec), {1});
  EXPECT_EQ(theirs.tolerance_ulps, 2);
  EXPECT_THAT(theirs.passes[0].shader.defines, ElementsAre(Pair("FAMILY", "1"), Pair("OWN", "1")));
}

TEST_F(Load, InheritedKernelsMergeAndKeepTheirShadersFolder) {
  std::filesystem::create_directory(folder_.path("déjà vu"));
  const auto child = folder_.write("déjà vu/child.yaml", R"(extends: ../op.yaml
inherit_kernels: true
kernel_defaults: {defines: {FAMILY: 2}}
kernels: {theirs: {defines: {OWN: ~, MORE: 3}}})");
  const Spec spec = load_spec(child.string());
  ASSERT_EQ(spec.kernels.size(), 1);
  const Pass pass = first_launch(spec).passes[0];
  EXPECT_THAT(pass.shader.defines, ElementsAre(Pair("FAMILY", "2"), Pair("MORE", "3")));
  EXPECT_TRUE(std::filesystem::equivalent(pass.shader.path, folder_.path("k.comp")));
}

TEST_F(Load, OwnInputsComeFirstAndInheritedOnesCanBeDropped) {
  const Spec spec = extend("inputs:\n  zero: x[r, c] = 0\n  noise: ~\n");
  EXPECT_THAT(names_of(spec.inputs), ElementsAre("zero", "ones"));
  EXPECT_THAT(names_of(spec.base_inputs), ElementsAre("noise", "zero"));
  EXPECT_THAT(error_of([&] { extend("inputs: {nois: ~}"); }), HasSubstr("did you mean 'noise'"));
}

TEST_F(Load, AnOutputCanBeDeclaredWithoutAReference) {
  const Spec spec = extend("reference: ~\ntensors: {y: {output: true}}");
  EXPECT_FALSE(spec.reference);
  EXPECT_TRUE(first_problem(spec).tensors[1].is(Tensor::Role::output));
}

TEST_F(Load, ShadersAreFoundBesideTheSpecAndThenByInclude) {
  const Sandbox other;
  other.write("k.comp", "");
  other.write("far.comp", "");
  const auto shader = [&](const std::string& name, const LoadOptions& options) {
    const Spec spec =
        load("extends: op.yaml\nkernels: {k: {groups: 1, shader: " + name + "}}", options);
    return first_launch(spec).passes[0].shader.path;
  };
  EXPECT_EQ(shader("k.comp", {{other.path("")}}), folder_.path("k.comp"));
  EXPECT_EQ(shader("far.comp", {{other.path("")}}), other.path("far.comp"));
  EXPECT_THAT(error_of([&] { shader("far.comp", {}); }),
              AllOf(HasSubstr("s.yaml:2: cannot find the shader 'far.comp'"), HasSubstr("-I")));
  EXPECT_NO_THROW(extend("", "shader: far.comp"));
}

TEST_F(Load, TheHashFollowsContentAndNotLayout) {
  const std::uint64_t hash = extend("reference: |\n  y[r, c] = x[r, c]\n").hash;
  EXPECT_EQ(extend("# why\nreference: |\r\n    y[r,c] = x[r,c]  # same\r\n").hash, hash);
  EXPECT_NE(extend("reference: |\n  y[r, c] = -x[r, c]\n").hash, hash);
  folder_.write("op.yaml", folder_.read("op.yaml") + "flops: 1\n");
  EXPECT_NE(extend("reference: |\n  y[r, c] = x[r, c]\n").hash, hash);
}

TEST_F(Load, MistakesInTheOperationNameTheLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"tolerence: 1", ":4: unknown key 'tolerence' in 's.yaml'; did you mean 'tolerance'?"},
      {"let: {a: select(true, 1, colz)}", ":4: unknown name 'colz'; did you mean 'cols'?"},
      {"let: {a: b, b: 1}", ":4: unknown name 'b'"},
      {"let: {cols: 1}", ":4: 'cols' cannot be a name here"},
      {"params: {pi: 1}", ":4: 'pi' cannot be a name here"},
      {"params: {n:1}", "put a space after the colon"},
      {"params: {n: [1, 2]}", ":4: 'n' needs a single value, but has a list"},
      {"params:\n  n:\n", ":5: 'n' needs a single value, but has nothing"},
      {"cases: [{colz: 1}]", "did you mean 'cols'?"},
      {"reference: |\n  # why\n\n  y[r, c] = x[r, k]", ":7: unknown name 'k'"},
      {"reference: &r |\n  y[r, c] = w[r, c]", ":5: unknown tensor 'w'"},
      {"reference:\n  y[r, c] = x", ":5: 'x' is a tensor"},
      {"reference: z[r, c] = 1", ":4: 'z' is neither in 'tensors' nor a temporary"},
      {"reference: ~", "no tensor is an output"},
      {"tensors: {w: {shape: 1, type: f32}}", ":4: nothing gives 'w' its values"},
      {"tensors: {w: {shape: 1}}", ":4: 'w' has no 'type'"},
      {"tensors: {x: {strides: [1]}}", ":4: 'x' has 2 dimensions but 1 strides"},
      {"tensors: {x: {shape: [1,1,1,1,1,1,1,1,1]}}", ":4: 'shape' takes 1 to 8 dimensions"},
      {"inputs:\n  bad: y[r, c] = 0", ":5: the input 'bad' assigns 'y', which is an output"},
      {"inputs:\n  idle: t[i < 2] = 0", ":5: the input 'idle' assigns none"},
      {"inputs: {noise: ~, ones: ~}", ":4: every input has been dropped"},
      {"tolerance: t[i < 2] = 0", ":4: the tolerance must assign the output 'y'"},
      {"reference: >\n  t[i < 2] = 0\n  y[r, c] = 1", "write `reference: |`"},
      {"reference:\n  t[i < 2] = 0\n  y[r, c] = 1", "write `reference: |`"},
      {"reference: >\n  y[r, c] = 1  # so far\n  y[r, c] = 2", ":4: YAML has joined"},
      {"tolerance: ~", "'tolerance' is required"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { extend(mistake.first); }), HasSubstr(mistake.second));
  }
}

TEST_F(Load, MistakesInAKernelNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"group: 1", "did you mean 'groups'?"},
      {"groups: [1, 1, 1, 1]", "1 to 3 counts"},
      {"groups: ~", "'k' has no 'groups'"},
      {"args: {n:n}", "put a space after the colon in 'n:n'"},
      {"bind: {0: z}", "unknown tensor 'z'"},
      {"args: {p: address(z)}", "unknown tensor 'z'"},
      {"args: {p: address(x) * 2}", "address(TENSOR) + BYTES"},
      {"tune: {cols: 1}", "'cols' cannot be a name here"},
      {"tune: {a: []}", "at least one value"},
      {"defines: {A: '$(cols'}", "never closed"},
      {"defines: {A=1}", "cannot name a define"},
      {"skip_inputs: [once]", "did you mean 'ones'?"},
      {"skip_inputs: [ones, noise]", "cannot skip every input"},
      {"in_place: {x: y}", "'x' is an input"},
      {"scratch: {s: {shape: 1, type: u32, fill: 1}}", "only be filled with 0"},
      {"passes: [{tune: {a: 1}}]", "unknown key 'tune'"},
      {"target: vulkan2.0", "unknown target"},
      {"float_controls: rtz", "unknown float control"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(error_of([&] { extend("", mistake.first); }),
                AllOf(HasSubstr("s.yaml:3: "), HasSubstr(mistake.second)));
  }
}

TEST_F(Load, BuiltinReachesPastAParentWhoseKernelsAreInherited) {
  folder_.write("mid.yaml", "extends: op.yaml\nkernels: {mid: {shader: k.comp, groups: 1}}");
  EXPECT_THAT(names_of(load("extends: mid.yaml\ninherit_kernels: true", {.builtin = true}).kernels),
              ElementsAre("mid", "theirs"));
}

TEST_F(Load, AWholeDefaultLeavesAParentsRealParamReal) {
  const Spec spec = extend("params: {scale: 2}");
  EXPECT_EQ(first_problem(spec).scope.at("scale"), Value(2.0));
  EXPECT_EQ(first_problem(spec, {{"scale", "0.5"}}).scope.at("scale"), Value(0.5));
}

TEST_F(Load, AnUnreadParamThatIsNearlyAnInheritedOneIsAMistake) {
  EXPECT_THAT(error_of([&] { extend("params: {col: 5}", "groups: cols"); }),
              HasSubstr(":4: nothing reads the new param 'col'; did you mean 'cols'?"));
  EXPECT_NO_THROW(extend("params: {col: 5}", "groups: 2*col"));
  EXPECT_NO_THROW(extend("params: {label: 5}"));
}

TEST_F(Load, BuiltinNeedsKernelsToAdd) {
  const std::vector<std::string> specs{folder_.read("op.yaml"),
                                       "extends: op.yaml\ninherit_kernels: true"};
  for (const std::string& yaml : specs) {
    EXPECT_THAT(error_of([&] { load(yaml, {.builtin = true}); }),
                HasSubstr("s.yaml: --builtin has no kernels to add"));
  }
}

TEST_F(Load, OneStatementMayBeFoldedOverLines) {
  EXPECT_NO_THROW(extend("reference: >\n  y[r, c] =\n  x[r, c]"));
  EXPECT_THAT(error_of([&] { extend("reference: >\n  y[r, c] = 2 x"); }),
              AllOf(HasSubstr("expected"), ::testing::Not(HasSubstr("joined"))));
}

TEST_F(Load, ATemporaryOfOneElementIsReadByItsName) {
  const std::string reference = "reference: |\n  total = x[0, 0] + x[0, 1]\n  y[r, c] = total\n";
  EXPECT_NO_THROW(extend(reference + "tolerance: |\n  share = total / 9\n  y[r, c] = share"));
  EXPECT_THAT(error_of([&] { extend(reference + "tolerance: |\n  total = 9\n  y[r, c] = total"); }),
              HasSubstr(":8: 'total' belongs to the reference"));
}

TEST_F(Load, AToleranceCannotChangeOrReadWhatAnotherKernelsSees) {
  const auto with_tolerances = [&](const std::string& first, const std::string& second) {
    return error_of([&] {
      load(fmt::format(R"(extends: op.yaml
reference: "size[i < 2] = 1\ny[r, c] = size[0]"
kernel_defaults: {{shader: k.comp, groups: 1}}
kernels:
  first: {{tolerance: "{}"}}
  second: {{tolerance: "{}"}})",
                       first, second));
    });
  };
  const std::string own = "t[i < 2] = size[i]\\ny[r, c] = t[0]";
  EXPECT_EQ(with_tolerances(own, own), "no error");
  EXPECT_THAT(with_tolerances("size[i < 2] = 1e7\\ny[r, c] = size[0]", own),
              HasSubstr("s.yaml:5: 'size' belongs to the reference"));
  EXPECT_THAT(with_tolerances(own, "y[r, c] = t[0]"), HasSubstr("s.yaml:6: unknown tensor 't'"));
  EXPECT_THAT(with_tolerances(own, "t[i < 2] = t[i]\\ny[r, c] = t[0]"),
              HasSubstr("s.yaml:6: unknown tensor 't'"));
}

TEST_F(Load, RefusesDefaultsThatMultiplyPastTheLimit) {
  std::string yaml = "extends: op.yaml\nkernel_defaults: {shader: k.comp, groups: 1, about: " +
                     std::string(10'000, 'a') + "}\nkernels:\n";
  for (int i = 0; i < 1000; ++i) {
    yaml += fmt::format("  k{}: {{}}\n", i);
  }
  EXPECT_THAT(error_of([&] { load(yaml); }), HasSubstr("limit of 4 MiB"));
}

TEST_F(Load, RefusesFilesThatAreNoSpec) {
  EXPECT_THAT(error_of([&] { load(""); }), HasSubstr("a spec is a map"));
  EXPECT_THAT(error_of([&] { load("extends: op.yaml"); }), HasSubstr("no 'kernels'"));
  EXPECT_THAT(error_of([&] { load("extends: gone.yaml"); }), HasSubstr(":1: cannot find the spec"));
  EXPECT_THAT(error_of([&] { load("extends: ./s.yaml"); }),
              HasSubstr(":1: `extends` makes a cycle"));
  EXPECT_THAT(error_of([&] { load(std::string(2 << 20, '#')); }), HasSubstr("limit of 1 MiB"));
  for (int i = 0; i < 20; ++i) {
    folder_.write(fmt::format("{}.yaml", i), fmt::format("extends: {}.yaml", i + 1));
  }
  EXPECT_THAT(error_of([&] { load("extends: 0.yaml"); }), HasSubstr("chain of 16 parents"));
}

TEST(Builtins, EachLoadsAndLaunchesOnItsCases) {
  ASSERT_THAT(builtin_operations(), ::testing::Contains("softmax"));
  for (const std::string& name : builtin_operations()) {
    const Spec spec = load_spec(name);
    EXPECT_EQ(spec.name, name);
    for (const Problem& problem : make_cases(spec, {}, kDevice)) {
      const std::vector<Variant> variants = make_variants(spec, problem, {}, {});
      ASSERT_FALSE(variants.empty()) << name << " " << texts_of({problem})[0];
      EXPECT_FALSE(make_launch(spec, problem, variants.back()).passes.empty());
    }
  }
  EXPECT_THAT(error_of([] { load_spec("sofmax"); }), HasSubstr("did you mean 'softmax'?"));
  EXPECT_THAT(error_of([] { load_spec("_unary"); }), HasSubstr("only a parent"));
}

}  // namespace
}  // namespace vkbench::testing
