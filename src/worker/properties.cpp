#include "worker/properties.h"

#include <algorithm>

#include "numerics/formats.h"
#include "worker/pattern.h"

namespace vkbench {
namespace {

std::optional<Finding> check(const Property& property, Evaluator& evaluator) {
  Finding finding{.kind = FaultKind::property_failed,
                  .tensor = property.statements.statements().back().target,
                  .property = property.name};
  TensorView results;
  try {
    results = evaluator.add(property.statements, {}).run_keeping(finding.tensor);
  } catch (const ElementError& error) {
    // Such as an index that the kernel wrote, and that is out of range.
    finding.tensor = error.target;
    finding.shape = finding.index = error.element;
    finding.cause = error.cause;
    return finding;
  }
  std::vector<std::uint8_t> failed(element_count(results.shape));
  for (std::size_t at = 0; at < failed.size(); ++at) {
    const auto bits = load_bits<std::uint64_t>(results.bytes.data(), at);
    failed[at] = (results.type == DType::f64 ? std::abs(F64::decode(bits)) > 0 : bits != 0) ? 0 : 1;
  }
  finding.count = std::ranges::count(failed, 1);
  if (finding.count == 0) {
    return std::nullopt;
  }
  finding.shape = results.shape;
  finding.judged = failed.size();
  finding.index = coordinates_of(std::ranges::find(failed, 1) - failed.begin(), results.shape);
  finding.pattern = find_pattern(failed, results.shape);
  return finding;
}

}  // namespace

std::vector<Finding> check_properties(const Case& data, std::span<const Tensor> tensors,
                                      std::span<const std::span<std::byte>> elements) {
  std::vector<Finding> findings;
  for (const Property& property : data.properties) {
    Evaluator evaluator(data.scope);
    for (std::size_t index = 0; index < tensors.size(); ++index) {
      const Tensor& tensor = tensors[index];
      const TensorView view{tensor.encoding.type, tensor.layout.shape, elements[index]};
      evaluator.bind(tensor.name, tensor.present ? std::optional(view) : std::nullopt,
                     data.tensors[index].format.get());
    }
    if (auto finding = check(property, evaluator)) {
      findings.push_back(*std::move(finding));
    }
  }
  return findings;
}

}  // namespace vkbench
