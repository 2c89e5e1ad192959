#include "fixture.h"

namespace vkbench::testing {
namespace {

std::string joined(const std::vector<Setting>& settings) {
  std::string text;
  for (const Setting& setting : settings) {
    text += (text.empty() ? "" : " ") + setting.text;
  }
  return text;
}

}  // namespace

SpecTest::SpecTest() {
  folder_.write("k.comp", "");
  folder_.write("op.yaml", R"(name: twice
params: {rows: 2, cols: 100, scale: 1.0, dtype: f32}
tensors:
  x: {shape: [rows, cols], type: dtype}
  y: {shape: [rows, cols], type: dtype}
inputs:
  noise: x[r, c] = uniform(-1, 1)
  ones: x[r, c] = 1
reference: y[r, c] = 2 * x[r, c]
tolerance: 8
kernel_defaults: {defines: {FAMILY: 1}, tolerance: 2}
kernels:
  theirs: {shader: k.comp, groups: rows, defines: {OWN: 1}}
)");
}

Spec SpecTest::load(std::string_view yaml, const LoadOptions& options) const {
  return load_spec(folder_.write("s.yaml", yaml).string(), options);
}

Spec SpecTest::extend(const std::string& top, const std::string& kernel) const {
  return load("extends: op.yaml\nkernel_defaults: {shader: k.comp, groups: 1}\nkernels: {k: {" +
              kernel + "}}\n" + top);
}

Launch SpecTest::launch(const std::string& kernel, const std::vector<Override>& overrides) const {
  return first_launch(extend("", kernel), overrides);
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.what();
  }
  return "no error";
}

Problem first_problem(const Spec& spec, const std::vector<Override>& overrides) {
  return make_problems(spec, overrides, kDevice).at(0);
}

Launch first_launch(const Spec& spec, const std::vector<Override>& overrides) {
  const Problem problem = first_problem(spec, overrides);
  return make_launch(spec, problem, make_variants(spec, problem, overrides, {}).at(0));
}

std::vector<std::string> texts_of(const std::vector<Problem>& problems) {
  std::vector<std::string> texts;
  texts.reserve(problems.size());
  for (const Problem& problem : problems) {
    texts.push_back(joined(problem.params));
  }
  return texts;
}

std::vector<std::string> variants_of(const Spec& spec, const std::vector<Override>& overrides,
                                     const std::vector<std::string>& kernels) {
  std::vector<std::string> texts;
  for (const Variant& variant :
       make_variants(spec, first_problem(spec, overrides), overrides, kernels)) {
    texts.push_back(joined(settings_of(spec, variant)));
  }
  return texts;
}

}  // namespace vkbench::testing
