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

void fit_to_tensors(Pass& pass, std::span<const Tensor> tensors) {
  const auto named = [&](const std::string& name) {
    return *std::ranges::find(tensors, name, &Tensor::name);
  };
  for (const Bind& bind : pass.binds) {
    for (const BoundTensor& bound : bind.tensors) {
      const Tensor tensor = named(bound.name);
      if (bound.bytes > 0 && (tensor.image || bound.offset + bound.bytes > tensor.buffer_bytes())) {
        throw UserError(bind.where, fmt::format("'{}' is no buffer with {} bytes from byte {}",
                                                tensor.name, bound.bytes, bound.offset));
      }
      pass.shader.has_narrow_tensors |=
          pass.shader.language == Language::hlsl && size_of(tensor.encoding.type) < 4;
    }
  }
  if (const auto& place = pass.indirect) {
    const Tensor counts = named(place->tensor);
    if (place->offset % 4 != 0 ||
        counts.buffer_bytes() < place->offset + 3 * sizeof(std::uint32_t)) {
      throw UserError(pass.where, fmt::format("'{}' has no three 32-bit counts at byte {}",
                                              counts.name, place->offset));
    }
  }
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

  Launch launch{spec::make_passes(rules.passes, scope)};
  if (launch.passes.empty()) {
    throw UserError(rules.where,
                    fmt::format("`where` or `for` rules out every pass of '{}'", kernel.name));
  }
  for (const spec::TensorRule& scratch : rules.scratch) {
    launch.scratch.push_back(spec::make_tensor(scratch, scope));
    // An unwanted one still has an element to bind, unless it gets an absent image's texel.
    launch.scratch.back().present |= !scratch.image;
  }
  std::vector<Tensor> tensors = problem.tensors;
  tensors.insert(tensors.end(), launch.scratch.begin(), launch.scratch.end());
  for (Pass& pass : launch.passes) {
    fit_to_tensors(pass, tensors);
  }
  for (const KernelRules::InPlaceRule& pair : rules.in_place) {
    const Tensor& output = tensors[pair.output];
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
