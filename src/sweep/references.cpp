#include "sweep/references.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/align.h"
#include "base/text.h"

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
      const std::uint64_t bytes = element_count(tensor.shape()) * sizeof(double);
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

// Less those that nothing fills.
std::vector<TensorData> References::places_from(std::uint64_t start) const {
  std::vector<TensorData> places = lay_out(problem_, tolerances_, true, start);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Tensor& tensor = problem_.tensors[index];
    places[index].format = format_of(spec_, tensor);
    const bool is_compared = has_reference(spec_, tensor, expected_);
    const auto trim = [&](Expected& expected) {
      expected.reference.bytes *= is_compared ? 1 : 0;
      for (std::size_t program = 0; program < expected.allowed.size(); ++program) {
        expected.allowed[program].bytes *=
            is_compared && contains(tolerances_.programs()[program]->assigned(), tensor.name) ? 1
                                                                                              : 0;
      }
    };
    if (std::optional<Expected>& flushed = places[index].flushed) {
      trim(places[index].expected);
      trim(*flushed);
    }
  }
  return places;
}

Case References::make(const Source& source, std::size_t slot) {
  const std::span<std::byte> memory = session_.memory().bytes();
  Case data{session_.next_case_id(), memory.size(), places_from(slot * room_for_case()),
            source.judged};
  if (!spec_.properties.empty() && !source.judged) {
    data.properties = spec_.properties;
    data.scope = problem_.scope;
  }

  Targets inputs;
  for (std::size_t index = 0; index < data.tensors.size(); ++index) {
    if (const Tensor& tensor = problem_.tensors[index]; tensor.role == Tensor::Role::input) {
      const TensorView view{tensor.encoding.type, tensor.layout.shape,
                            data.tensors[index].dense.in(memory)};
      inputs[tensor.name] = {tensor.present ? std::optional(view) : std::nullopt,
                             tensor.encoding.value_type(), data.tensors[index].format.get()};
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
    const auto view = [&](DType type, const Shape& shape, std::span<std::byte> bytes) {
      return !bytes.empty() ? std::optional(TensorView{type, shape, bytes}) : std::nullopt;
    };
    if (tensor.role == Tensor::Role::input) {
      std::span<std::byte> elements = places.dense.in(memory);
      if (flushed && has_subnormals(tensor.encoding.type, elements)) {
        elements = flushed_inputs.emplace_back(elements.begin(), elements.end());
        flush_subnormals(tensor.encoding.type, elements);
      }
      evaluator.bind(tensor.name, view(tensor.encoding.type, tensor.layout.shape, elements),
                     places.format.get());
      continue;
    }
    const DType type = tensor.encoding.value_type();
    const Expected& expected = flushed && tensor.present ? places.flushed.value() : places.expected;
    std::optional<TensorView> reference =
        view(reference_type_for(type), tensor.shape(), expected.reference.in(memory));
    // A file takes the place of the reference's statement.
    if (const auto file = expected_.find(tensor.name); file != expected_.end()) {
      read_tensor_file(file->second, reference.value(), type);
      evaluator.bind(tensor.name, std::exchange(reference, std::nullopt));
    }
    references[tensor.name] = {reference, type};
    for (std::size_t program = 0; program < allowances.size(); ++program) {
      const Extent allowed = tensor.present ? expected.allowed[program] : Extent{};
      allowances[program][tensor.name] = {view(DType::f64, tensor.shape(), allowed.in(memory)),
                                          type};
    }
  }
  evaluator.add(spec_.reference.value_or(Program()), references);
  for (std::size_t program = 0; program < allowances.size(); ++program) {
    evaluator.add(*tolerances_.programs()[program], allowances[program]);
  }
  evaluator.run();
  check_tolerances(data, flushed);
}

void References::check_tolerances(const Case& data, bool flushed) const {
  const std::span<std::byte> memory = session_.memory().bytes();
  for (std::size_t index = 0; index < data.tensors.size(); ++index) {
    const Tensor& tensor = problem_.tensors[index];
    const TensorData& places = data.tensors[index];
    const Expected& expected = flushed && places.flushed ? *places.flushed : places.expected;
    const auto reference = expected.reference.in<const double>(memory);
    for (std::size_t program = 0; program < expected.allowed.size(); ++program) {
      const auto allowed = expected.allowed[program].in<const double>(memory);
      if (const auto bad = first_unusable_tolerance(reference, allowed)) {
        const Encoding stored{reference_type_for(tensor.encoding.type)};
        throw UserError(
            tolerances_.programs()[program]->where(),
            fmt::format("the tolerance for {}[{}] is {}, where the reference is {}; it "
                        "must be finite and not negative",
                        tensor.name, fmt::join(coordinates_of(*bad, tensor.shape()), ", "),
                        allowed[*bad],
                        static_cast<double>(stored.value_at(std::as_bytes(reference), *bad))));
      }
    }
  }
}

}  // namespace vkbench
