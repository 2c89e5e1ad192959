#include "worker/findings.h"

#include "numerics/formats.h"
#include "worker/pattern.h"

namespace vkbench {
namespace {

Finding finding_in(const Tensor& tensor, FaultKind kind, std::uint64_t count, long double got) {
  const DType type = tensor.encoding.value_type();
  const int digits = type == DType::f64 ? 17 : is_integer(type) ? 20 : 9;
  return {.kind = kind,
          .tensor = tensor.name,
          .shape = tensor.layout.shape,
          .count = count,
          .got = got,
          .digits = digits};
}

Finding stray_write(const Overwrite& overwrite) {
  const Tensor& tensor = *overwrite.tensor;
  Finding finding = finding_in(tensor, overwrite.kind, overwrite.count, overwrite.first_value);
  finding.position = overwrite.first;
  if (overwrite.kind == FaultKind::write_past_end) {
    finding.past_end = overwrite.first + 1 - tensor.encoding.elements_in(tensor.buffer_bytes());
  } else if (tensor.layout.is_dense()) {
    finding.index = coordinates_of(overwrite.first, tensor.layout.shape);
  }
  return finding;
}

FaultKind kind_of(const Errors& errors, Cause cause) {
  if (cause.kind == Cause::Kind::reads_gap) {
    return FaultKind::read_from_gap;
  }
  if (cause.kind == Cause::Kind::reads_guard) {
    const bool is_given = cause.tensor->is(Tensor::Role::input) || cause.tensor->is_zeroed;
    return is_given ? FaultKind::read_past_end : FaultKind::read_before_write;
  }
  return errors.unwritten > 0        ? FaultKind::not_written
         : errors.wrong_specials > 0 ? FaultKind::wrong_special
                                     : FaultKind::wrong_values;
}

Finding mismatch(const Tensor& output, const Errors& errors, std::span<const std::uint8_t> failed,
                 Cause cause) {
  const Element& worst = errors.worst.value();
  Finding finding = finding_in(output, kind_of(errors, cause), errors.failures, worst.got);
  finding.shape = output.shape();
  finding.index = coordinates_of(worst.position, finding.shape);
  finding.judged = errors.count;
  finding.unwritten = errors.unwritten;
  finding.expected = worst.expected;
  finding.ulp = worst.ulp;
  finding.allowed_ulp = worst.allowed_ulp;
  finding.pattern = find_pattern(failed, finding.shape);
  finding.read_from = cause.tensor != nullptr ? cause.tensor->name : "";
  return finding;
}

void add_hints(Finding& finding, std::span<const Tensor> tensors, DType type, double reference) {
  if (finding.kind != FaultKind::wrong_values || is_wide_integer(type)) {
    return;
  }
  if (is_integer(type) && std::abs(reference - round_to(reference, type)) > 1) {
    finding.unclamped = reference;
  }
  const bool stores_f16 = std::ranges::any_of(
      tensors, [](const Tensor& each) { return each.present && each.encoding.type == DType::f16; });
  finding.looks_flushed = stores_f16 && finding.got == 0 && std::abs(reference) < F16::kLeastNormal;
}

std::vector<Finding> findings_of(const Judge& judge, const Readback& readback, Cause cause) {
  std::vector<Finding> findings(readback.overwrites.size());
  std::ranges::transform(readback.overwrites, findings.begin(), stray_write);
  for (std::size_t index = 0; index < readback.errors.size(); ++index) {
    if (readback.errors[index].failures > 0) {
      findings.push_back(
          mismatch(judge.tensors()[index], readback.errors[index], readback.failed[index], cause));
      add_hints(findings.back(), judge.tensors(), judge.tensors()[index].encoding.value_type(),
                judge.reference_at(index, readback.errors[index].worst.value().position));
    }
  }
  findings.insert(findings.end(), readback.breaches.begin(), readback.breaches.end());
  // Where properties judge the outputs, more than one result may be right.
  if (cause.kind == Cause::Kind::unsteady && !readback.met_properties) {
    findings.push_back({FaultKind::repeats_differ});
  }
  return findings;
}

}  // namespace

Verdict verdict_of(const Judge& judge, const Readback& readback, Cause cause) {
  const Errors errors = readback.total();
  return {.errors = errors,
          .findings = findings_of(judge, readback, cause),
          .writes_stray = !readback.overwrites.empty(),
          .values_only = readback.overwrites.empty() && errors.unwritten == 0,
          .met_properties = readback.met_properties};
}

}  // namespace vkbench
