#include "capture/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/hash.h"
#include "base/text.h"
#include "capture/pass_text.h"
#include "numerics/npy_header.h"
#include "result/values.h"

namespace vkbench::capture {
namespace {

// The entries of the operation's maps.
struct Sections {
  std::string tensors;
  std::string loads;
  std::string reference;
  std::string tolerance;
  std::string own_tolerance;
  std::string properties;
  std::uint64_t bytes = 0;
};

std::string add_file(Draft& draft, const char* folder, std::string bytes, const char* ending) {
  std::string path = fmt::format("{}/{:016x}.{}", folder, hash_text(bytes), ending);
  draft.files[path] = std::move(bytes);
  return path;
}

// The keys that make a flat tensor an image. One that is never bound needs only the same layout.
std::string image_keys(const ImageShape& image, bool is_bound) {
  const auto [width, height, depth] = image.extent;
  return fmt::format(", view: [{}{}, {}, {}]",
                     image.dimensions == 3 ? fmt::format("{}, ", depth) : "", height, width,
                     image.channels) +
         (is_bound ? fmt::format(", image: {}d{}", image.dimensions, sampler_key(image.sampler))
                   : "");
}

void add_criteria(const Operand& output, const Habits& habits, Sections& sections) {
  const std::string& name = output.name;
  std::string allowed = "0";
  if (!is_integer(output.type)) {
    allowed = fmt::format("slack * (abs({}[i]) + {:.3g})", name, output.typical);
  } else if (output.region.format && output.region.format->is_normalized) {
    allowed = "1";
  } else if (habits.has_floats) {
    // Integers made of floats may be packed, so the size of an error says nothing.
    allowed = "2.0 ** 64";
    sections.properties += fmt::format(
        "  {0}_mostly_same: ok[j < 1] = sum_over(i < {1}, {0}[i] != {0}_after[i]) <= {2} // 32\n",
        name, output.count(), output.changed > 0 ? output.changed : output.count());
  }
  sections.reference += fmt::format("  {0}[i] = {0}_after[i]\n", name);
  sections.tolerance += fmt::format("  {}[i] = {}\n", name, allowed);
  sections.own_tolerance += fmt::format("      {}[i] = select(is_exact, 0, {})\n", name, allowed);
}

void add_operand(const Operand& operand, const Habits& habits, Sections& sections, Draft& draft) {
  const auto declare = [&](const std::string& name, bool is_bound) {
    sections.tensors += fmt::format(
        "  {}: {{shape: [{}], type: {}{}}}\n", name, operand.count(), name_of(operand.type),
        operand.region.image ? image_keys(*operand.region.image, is_bound) : "");
  };
  const auto load = [&](const std::string& name, std::string_view bytes) {
    std::string file = npy_header_for(operand.type, {static_cast<std::int64_t>(operand.count())});
    sections.loads += fmt::format("      {}: {}\n", name,
                                  add_file(draft, "data", std::move(file.append(bytes)), "npy"));
  };
  declare(operand.name, true);
  if (!operand.region.is_writable) {
    load(operand.name, operand.before);
    sections.bytes += operand.region.bytes;
    return;
  }
  for (const auto& [suffix, bytes] :
       {std::pair{"_before", operand.before}, {"_after", operand.after}}) {
    declare(operand.name + suffix, false);
    load(operand.name + suffix, bytes);
  }
  sections.bytes += operand.changed * size_of(operand.type);
  add_criteria(operand, habits, sections);
}

}  // namespace

std::string kernel_name(const recording::Kernel& kernel) {
  constexpr std::size_t kLongest = 64;
  return kernel.name.empty() ? fmt::format("kernel_{:06x}", kernel.module >> 40U)
                             : snake_case(kernel.name).substr(0, kLongest);
}

std::optional<Draft> draft_spec(recording::Dispatch dispatch, const Module& module,
                                std::span<const std::string> parts) {
  if (dispatch.is_indirect) {
    std::memcpy(dispatch.groups.data(), parts.back().data(), sizeof dispatch.groups);
  }
  const Habits& habits = module.reflection.habits;
  const std::vector<Operand> operands = operands_of(dispatch, module.reflection, parts);
  if (std::ranges::none_of(operands, &Operand::changed)) {
    return std::nullopt;
  }
  const PassText pass = pass_text(dispatch, module.reflection, operands);
  Draft draft;
  Sections sections;
  for (const Operand& operand : operands) {
    if (!contains(pass.unbound, operand.name)) {
      add_operand(operand, habits, sections, draft);
    }
  }
  const std::string about =
      fmt::format("A dispatch of {}, captured on {}.", kernel_name(dispatch.kernel),
                  printable_line(dispatch.device.name));
  const std::string shader = add_file(draft, "modules", module.words, "spv");
  draft.spec = fmt::format(
      R"(capture_format: 1
about: {about:?}

optional_params:
  slack: 2.0 ** -{bits}  # For other devices and other kernels, which may round otherwise.

let:
  is_exact: {is_exact}

tensors:
{tensors}
inputs:
  captured:
    load:
{loads}
reference: |
{reference}
tolerance: |
{tolerance}
{properties}bytes: {bytes}  # What is bound to be read, and what changed.

kernel_defaults:
  shader: {shader}
{pass}
kernels:
  captured:
    tolerance: |
{own_tolerance})",
      fmt::arg("about", about), fmt::arg("bits", habits.has_narrow_floats ? 6 : 9),
      fmt::arg("is_exact",
               habits.has_atomics
                   ? "false  # Its atomics may come in any order."
                   : fmt::format("device.id == {}  # That device and driver.", dispatch.device.id)),
      fmt::arg("tensors", sections.tensors), fmt::arg("loads", sections.loads),
      fmt::arg("reference", sections.reference), fmt::arg("tolerance", sections.tolerance),
      fmt::arg("properties",
               sections.properties.empty() ? "" : "properties:\n" + sections.properties + "\n"),
      fmt::arg("bytes", sections.bytes), fmt::arg("shader", shader), fmt::arg("pass", pass.keys),
      fmt::arg("own_tolerance", sections.own_tolerance));
  return draft;
}

}  // namespace vkbench::capture
