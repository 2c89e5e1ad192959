#include <fmt/format.h>

#include "spec/rules.h"
#include "spec/variant.h"

namespace vkbench {
namespace {

// Whether the two put each element at the same bytes.
bool lie_alike(const Tensor& output, const Tensor& input) {
  return output.encoding.bytes_for(1) == input.encoding.bytes_for(1) &&
         (output.layout.is_dense() && input.layout.is_dense()
              ? output.dense_bytes() == input.dense_bytes()
              : output.layout == input.layout);
}

}  // namespace

Launch make_launch(const Spec& spec, const Problem& problem, const Variant& variant) {
  const Kernel& kernel = spec.kernels[variant.kernel];
  const KernelRules& rules = *kernel.rules;
  Scope scope = problem.scope;
  for (std::size_t i = 0; i < kernel.tunables.size(); ++i) {
    scope[kernel.tunables[i].name] = variant.values[i];
  }
  spec::apply_lets(rules.lets, {}, scope);

  Launch launch;
  for (const spec::PassRule& pass : rules.passes) {
    if (!pass.condition || spec::holds(*pass.condition, scope)) {
      launch.passes.push_back(spec::make_pass(pass, scope));
    }
  }
  if (launch.passes.empty()) {
    throw UserError(rules.where, fmt::format("`where` rules out every pass of '{}'", kernel.name));
  }
  for (const spec::TensorRule& scratch : rules.scratch) {
    launch.scratch.push_back(spec::make_tensor(scratch, scope));
    launch.scratch.back().present = true;  // An unwanted one still has an element to bind.
  }
  for (const KernelRules::InPlaceRule& pair : rules.in_place) {
    const Tensor& output = problem.tensors[pair.output];
    const Tensor& input = problem.tensors[pair.input];
    if (!output.present) {
      continue;
    }
    if (!input.present || !lie_alike(output, input)) {
      throw UserError(pair.where, fmt::format("'{}' cannot start as a copy of '{}': they must have "
                                              "the same element size, shape, strides and offset",
                                              output.name, input.name));
    }
    launch.in_place.emplace_back(output.name, input.name);
  }
  if (rules.tolerance_ulps) {
    launch.tolerance_ulps = spec::amount_of("the tolerance", *rules.tolerance_ulps, scope);
  } else if (rules.max_nmse) {
    launch.tolerance_ulps = std::numeric_limits<double>::infinity();
  }
  if (rules.max_nmse) {
    launch.max_nmse = spec::amount_of("'max_nmse'", *rules.max_nmse, scope);
  }
  return launch;
}

}  // namespace vkbench
