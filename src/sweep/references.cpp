#include "sweep/references.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/align.h"
#include "numerics/npy.h"

namespace vkbench {
namespace {

// Gives each tensor its places from `next` on, and moves that past them.
std::vector<TensorData> lay_out(const Problem& problem, const Tolerances& tolerances,
                                bool with_flushed, std::uint64_t& next) {
  const auto take = [&](std::uint64_t bytes) {
    return Extent{std::exchange(next, next + align_up(bytes, kBindingAlignment)), bytes};
  };
  std::vector<TensorData> tensors;
  for (const Tensor& tensor : problem.tensors) {
    const auto expectation = [&] {
      const std::uint64_t bytes = element_count(tensor.layout.shape) * sizeof(double);
      Expected expected{take(bytes), std::vector<Extent>(tolerances.programs().size())};
      std::ranges::generate(expected.allowed, [&] { return take(bytes); });
      return expected;
    };
    TensorData& data = tensors.emplace_back();
    if (tensor.is(Tensor::Role::output)) {
      data.expected = expectation();
      data.flushed = with_flushed ? std::optional(expectation()) : std::nullopt;
    } else if (tensor.present) {
      data.dense = take(tensor.dense_bytes());
    }
  }
  return tensors;
}

// Where elements of a view share a place, the reference must see that too.
void merge_shared_elements(const Tensor& view, std::span<std::byte> dense) {
  std::vector<std::byte> buffer(view.buffer_bytes());
  scatter(view.layout, view.encoding, dense, buffer);
  gather(view.layout, view.encoding, buffer, dense);
}

}  // namespace

Tolerances::Tolerances(const Spec& spec, std::span<const Variant> variants) {
  for (const Variant& variant : variants) {
    const Kernel& kernel = spec.kernels[variant.kernel];
    if (kernel.tolerance && !index_for(kernel)) {
      programs_.push_back(&*kernel.tolerance);
    }
  }
}

std::optional<std::uint32_t> Tolerances::index_for(const Kernel& kernel) const {
  const auto found = kernel.tolerance
                         ? std::ranges::find(programs_, kernel.tolerance->text(), &Program::text)
                         : programs_.end();
  return found == programs_.end()
             ? std::nullopt
             : std::optional(static_cast<std::uint32_t>(found - programs_.begin()));
}

std::uint64_t case_bytes(const Problem& problem, const Tolerances& tolerances) {
  std::uint64_t bytes = 0;
  lay_out(problem, tolerances, false, bytes);
  return bytes;
}

std::uint64_t References::room_for_case() const {
  std::uint64_t bytes = 0;
  lay_out(problem_, tolerances_, true, bytes);
  return bytes;
}

References::References(Session& session, const Spec& spec, const Problem& problem,
                       const Tolerances& tolerances, const TensorFiles& expected)
    : session_(session),
      spec_(spec),
      problem_(problem),
      tolerances_(tolerances),
      expected_(expected) {}

Case References::make(const Source& source, std::size_t slot) {
  const std::span<std::byte> memory = session_.memory().bytes();
  std::uint64_t start = slot * room_for_case();
  Case data{session_.next_case_id(), memory.size(), lay_out(problem_, tolerances_, true, start),
            source.judged};

  Targets inputs;
  for (std::size_t index = 0; index < data.tensors.size(); ++index) {
    if (const Tensor& tensor = problem_.tensors[index]; tensor.role == Tensor::Role::input) {
      const TensorView view{tensor.encoding.type, tensor.layout.shape,
                            data.tensors[index].dense.in(memory)};
      inputs[tensor.name] = {tensor.present ? std::optional(view) : std::nullopt, view.type};
    }
  }
  source.fill(inputs);

  bool subnormals = false;
  for (std::size_t index = 0; index < data.tensors.size(); ++index) {
    if (const Tensor& tensor = problem_.tensors[index]; tensor.is(Tensor::Role::input)) {
      if (!tensor.layout.is_dense()) {
        merge_shared_elements(tensor, data.tensors[index].dense.in(memory));
      }
      subnormals |= has_subnormals(tensor.encoding.type, data.tensors[index].dense.in(memory));
    }
  }
  evaluate(data, false);
  if (subnormals && expected_.empty()) {
    evaluate(data, true);
  } else {
    std::ranges::for_each(data.tensors, [](TensorData& tensor) { tensor.flushed.reset(); });
  }
  return data;
}

void References::evaluate(const Case& data, bool flushed) {
  const std::span<std::byte> memory = session_.memory().bytes();
  Evaluator evaluator(problem_.scope);
  std::vector<std::vector<std::byte>> flushed_inputs;
  Targets references;
  std::vector<Targets> allowances(tolerances_.programs().size());
  for (std::size_t index = 0; index < data.tensors.size(); ++index) {
    const Tensor& tensor = problem_.tensors[index];
    const TensorData& places = data.tensors[index];
    const auto view = [&](DType type, std::span<std::byte> bytes) {
      return tensor.present ? std::optional(TensorView{type, tensor.layout.shape, bytes})
                            : std::nullopt;
    };
    if (tensor.role == Tensor::Role::input) {
      std::span<std::byte> elements = places.dense.in(memory);
      if (flushed) {
        elements = flushed_inputs.emplace_back(elements.begin(), elements.end());
        flush_subnormals(tensor.encoding.type, elements);
      }
      evaluator.bind(tensor.name, view(tensor.encoding.type, elements));
      continue;
    }
    const Expected& expected = flushed && tensor.present ? places.flushed.value() : places.expected;
    references[tensor.name] = {view(DType::f64, expected.reference.in(memory)),
                               tensor.encoding.type};
    for (std::size_t program = 0; program < allowances.size(); ++program) {
      const Extent allowed = tensor.present ? expected.allowed[program] : Extent{};
      allowances[program][tensor.name] = {view(DType::f64, allowed.in(memory)),
                                          tensor.encoding.type};
    }
  }

  if (spec_.reference) {
    evaluator.run(*spec_.reference, references);
  }
  for (const auto& [name, path] : expected_) {
    read_npy(path, references.at(name).view.value(), references.at(name).ulp_type);
    evaluator.bind(name, references.at(name).view);
  }
  for (std::size_t program = 0; program < allowances.size(); ++program) {
    const Program& statements = *tolerances_.programs()[program];
    evaluator.run(statements, allowances[program]);
    for (const auto& [name, target] : allowances[program]) {
      if (!target.view) {
        continue;
      }
      const Extent all{0, target.view->bytes.size()};
      const auto allowed = all.in<const double>(target.view->bytes);
      const auto reference = all.in<const double>(references.at(name).view->bytes);
      if (const auto bad = first_unusable_tolerance(reference, allowed)) {
        throw UserError(statements.where(),
                        fmt::format("the tolerance for {}[{}] is {}, where the reference is {}; it "
                                    "must be finite and not negative",
                                    name, fmt::join(coordinates_of(*bad, target.view->shape), ", "),
                                    allowed[*bad], reference[*bad]));
      }
    }
  }
}

}  // namespace vkbench
