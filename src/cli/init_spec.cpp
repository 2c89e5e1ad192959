#include "cli/init_spec.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <utility>

#include "base/text.h"
#include "cli/init_guess.h"
#include "cli/init_text.h"
#include "spec/problem.h"

namespace vkbench {
namespace {

constexpr const char* kBlank = "TODO";

// How a drafted tensor is shaped and indexed: a buffer, then a 2D and a 3D image.
struct Form {
  const char* extents;
  const char* indices;
};
constexpr std::array<Form, 3> kForms{{{"n", "i"},
                                      {"height, width", "row, col, channel"},
                                      {"depth, height, width", "slice, row, col, channel"}}};

const Form& form_of(const Binding& binding) {
  return kForms.at(std::max(binding.dimensions, 1U) - 1);
}

std::uint32_t channels_of(const Binding& image) {
  return image.format ? image.format->components : 4;
}

class Starter {
 public:
  Starter(const ShaderSource& source, const Reflection& shader, std::string written_path)
      : source_(source), written_path_(std::move(written_path)), shader_(shader) {
    std::ranges::copy_if(
        shader_.interface.bindings, std::back_inserter(buffers_), [](const Binding& b) {
          return b.used && b.kind != Binding::Kind::uniform && b.kind != Binding::Kind::sampler;
        });
    name_ = snake_case(std::filesystem::path(source.path).stem().string());
    if (name_.empty() || std::isalpha(name_.front()) == 0 ||
        contains(builtin_operations(), name_)) {
      name_.insert(0, "my_");
    }
    text_.line(
        "# A starter spec. Fill in each blank marked in capitals, check the guesses, and run it.");
  }

  void extend(const std::string& operation) {
    const Spec parent = load_spec(operation);
    const Problem problem = sample_problem(parent);
    for (const Setting& param : problem.params) {
      params_.push_back(param.name);
    }
    for (const Tensor& tensor : problem.tensors) {
      if (tensor.present) {
        (tensor.is(Tensor::Role::output) ? operands_.outputs : operands_.inputs)
            .push_back(tensor.name);
      }
    }
    tensors_ = guess_tensors(buffers_, operands_);
    // These keep the kernel away from the operation's cases that it probably wasn't written for.
    for (const auto& [param, tensor] : type_params(parent)) {
      if (const auto type = element_of(tensor)) {
        conditions_.push_back(fmt::format("{} == {}", param, *type));
      }
    }
    // By convention, a spec whose tensors can be views names the case where they aren't.
    if (problem.scope.contains("contiguous")) {
      conditions_.emplace_back("contiguous");
    }
    text_.line("name: " + name_);
    text_.line("extends: " + yaml_text(operation), "its inputs, reference and tolerance");
    text_.line(fmt::format("# Params: {}", fmt::join(params_, ", ")));
    text_.line(fmt::format("# Tensors: {} in, {} out", fmt::join(operands_.inputs, ", "),
                           fmt::join(operands_.outputs, ", ")));
    const char* heading = "\ntensors:";
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      if (buffers_[i].is_image() && !tensors_[i].empty()) {
        if (heading != nullptr) {
          text_.line(std::exchange(heading, nullptr));
        }
        text_.line(fmt::format("  {}: {{image: {}d, view: [{}, {}]}}", tensors_[i],
                               buffers_[i].dimensions, kBlank, channels_of(buffers_[i])),
                   fmt::format("the image's {}, channels", form_of(buffers_[i]).extents));
      }
    }
  }

  void describe_operation() {
    operands_ = invent_operands(buffers_);
    tensors_ = guess_tensors(buffers_, operands_);
    text_.line("name: " + name_);
    const std::string cases = add_params();
    text_.line("\ntensors:", "the shapes are guesses");
    for (const auto* names : {&operands_.inputs, &operands_.outputs}) {
      for (const std::string& name : *names) {
        add_tensor(name);
      }
    }
    text_.line("\ninputs:", "each is validated, and the first is timed");
    text_.line("  uniform: |");
    for (const std::string& name : operands_.inputs) {
      const bool real = !is_integer(parse_dtype(element_of(name).value_or("f32")).value());
      text_.line(fmt::format("    {} = {}", indexed(name),
                             real ? "uniform(-8, 8)" : "floor(uniform(0, 100))"));
    }
    text_.line("\nreference: |",
               fmt::format("the right result, such as 2 * {}", indexed(operands_.inputs.front())));
    for (const std::string& name : operands_.outputs) {
      text_.line(fmt::format("  {} = {}", indexed(name), kBlank));
    }
    text_.line("\ntolerance: 8", "ULP");
    text_.line("\ncases:", "the problems that `vkbench check` runs");
    text_.line("  - " + cases);
  }

  std::string finish_with_kernel() {
    text_.line("\nkernels:");
    text_.line(fmt::format("  {}:", name_));
    if (!conditions_.empty()) {
      text_.line(fmt::format("    where: {}", fmt::join(conditions_, " and ")),
                 "what the shader handles, guessed");
    }
    add_source();
    const std::string workgroup = add_constants();
    add_arguments();
    add_binds();
    text_.line(fmt::format("    groups: [{}]", kBlank),
               fmt::format("how many workgroups of {} to run, on one to three axes", workgroup));
    text_.line("    # for: step < 4", "would repeat the dispatch; `passes` lists several");
    text_.line("    # groups: {from: counts}", "would read the grid from a tensor");
    text_.line("    # scratch: {work: {from: x}}", "would give it a copy to overwrite");
    return text_.str();
  }

 private:
  bool in_place() const { return buffers_.size() == 1 && buffers_.front().writable; }

  // Some plain buffer's, for a tensor that the shader doesn't bind.
  Binding binding_of(const std::string& tensor) const {
    const auto at = in_place() ? tensors_.begin() : std::ranges::find(tensors_, tensor);
    return at != tensors_.end() ? buffers_[at - tensors_.begin()] : Binding{};
  }

  std::optional<std::string> element_of(const std::string& tensor) const {
    const Binding binding = binding_of(tensor);
    const auto element = binding.format ? binding.format->component : binding.element;
    return element && parse_dtype(name_of(*element)) ? std::optional(name_of(*element))
                                                     : std::nullopt;
  }

  std::string indexed(const std::string& tensor) const {
    return fmt::format("{}[{}]", tensor, form_of(binding_of(tensor)).indices);
  }

  // Returns the cases for them.
  std::string add_params() {
    std::set<std::uint32_t> dimensions;
    for (const auto* names : {&operands_.inputs, &operands_.outputs}) {
      for (const std::string& name : *names) {
        dimensions.insert(binding_of(name).dimensions);
      }
    }
    text_.line("\nparams:", "each is a flag that takes a list");
    std::vector<std::string> cases;
    const auto add = [&](const char* name, int usual, const char* awkward) {
      text_.line(fmt::format("  {}: {}", params_.emplace_back(name), usual));
      cases.push_back(fmt::format("{}: [{}]", name, awkward));
    };
    if (dimensions.contains(0)) {
      add("n", 1 << 20, "1, 33, 1501");
    }
    if (dimensions.contains(3)) {
      add("depth", 4, "3");
    }
    if (*dimensions.rbegin() > 0) {
      add("height", 512, "1, 19");
      add("width", 512, "1, 67");
    }
    return fmt::format("{{{}}}", fmt::join(cases, ", "));
  }

  void add_tensor(const std::string& name) {
    const Binding binding = binding_of(name);
    const bool is_image = binding.is_image();
    text_.line(fmt::format("  {}: {{shape: [{}{}], type: {}{}}}", name, form_of(binding).extents,
                           is_image ? fmt::format(", {}", channels_of(binding)) : "",
                           element_of(name).value_or("f32"),
                           is_image ? fmt::format(", image: {}d", binding.dimensions) : ""),
               contains(operands_.outputs, name) ? "add `fill: 0` if the shader adds into it"
               : is_image && !binding.writable   ? "add `sampler: linear` if its host filters it"
                                                 : "");
  }

  void add_source() {
    text_.line("    shader: " + yaml_text(written_path_),
               "from this file's folder, or an -I folder");
    if (source_.entry != "main") {
      text_.line("    entry: " + yaml_text(source_.entry));
    }
    if (source_.language) {
      text_.line("    language: " + kLanguages.at(static_cast<std::size_t>(*source_.language)));
    }
    if (!source_.prelude.empty()) {
      text_.block("prelude", source_.prelude, "what its host puts ahead of it");
    }
    for (const auto& [name, value] : source_.defines) {
      text_.entry("defines", name, yaml_text(value));
    }
  }

  // Gives each constant a tunable, a param or its default. Returns the workgroup's shape.
  std::string add_constants() {
    const auto size = shader_.workgroup_size;
    std::vector<std::string> workgroup{std::to_string(size[0]), std::to_string(size[1]),
                                       std::to_string(size[2])};
    std::vector<std::pair<std::string, std::string>> constants;
    const char* about_tuning = "every combination of these lists is a variant";
    const bool lacks_size = !shader_.interface.has_workgroup_size || source_.local_size;
    if (lacks_size) {
      workgroup[0] = "local_size_x";
      text_.line("    local_size: [local_size_x, 1, 1]",
                 "guessed: the shader leaves it to its host");
      text_.entry("tune", workgroup[0], "[64, 128, 256]", std::exchange(about_tuning, ""));
    }
    for (const SpecializationConstant& constant : shader_.interface.constants) {
      const auto found = shader_.workgroup_axes.find(constant.id);
      const auto axis =
          found != shader_.workgroup_axes.end() ? std::optional(found->second) : std::nullopt;
      std::string name = !constant.name.empty() ? snake_case(constant.name)
                         : axis                 ? fmt::format("local_size_{}", "xyz"[*axis])
                                                : fmt::format("constant_{}", constant.id);
      if (is_reserved_name(name) || contains(tensors_, name) || contains(params_, name)) {
        name += "_value";
      }
      const std::string usual = scalar_text(constant.default_bits, constant.type);
      if (const auto param = axis ? std::nullopt : guess_param(constant.name, params_)) {
        name = *param;
      } else if (axis || looks_tunable(constant.name)) {
        const bool sweep = axis == 0 && size[1] * size[2] == 1;
        text_.entry("tune", name, fmt::format("[{}]", sweep ? "64, 128, 256" : usual),
                    std::exchange(about_tuning, ""));
      } else {
        name = usual;
      }
      if (axis) {
        workgroup[*axis] = name;
      }
      constants.emplace_back(constant.name.empty() ? std::to_string(constant.id) : constant.name,
                             name);
    }
    for (const auto& [key, name] : constants) {
      text_.entry("constants", key, name);
    }
    while (workgroup.size() > 1 && workgroup.back() == "1") {
      workgroup.pop_back();
    }
    return fmt::format("{}", fmt::join(workgroup, " x "));
  }

  void add_arguments() {
    std::vector<Member> members = shader_.interface.push_constants.members;
    for (const Binding& binding : shader_.interface.bindings) {
      if (binding.used) {
        members.insert(members.end(), binding.block.members.begin(), binding.block.members.end());
      }
    }
    for (const Member& member : members) {
      const std::string type = name_of(member.type);
      const std::string key = yaml_text(member.name);
      if (member.offsets.size() > 1) {
        text_.entry("args", key, kBlank,
                    fmt::format("a list of {} {}", member.offsets.size(), type));
      } else if (member.type.kind == ScalarType::Kind::address) {
        text_.entry("args", key, fmt::format("address({})", kBlank), "of a tensor");
      } else {
        const auto param = guess_param(member.name, params_);
        text_.entry("args", key, param.value_or(kBlank), param ? type + ", guessed" : type);
      }
    }
  }

  void add_bind(const Binding& binding, const std::string& tensor) {
    std::string value = tensor.empty() ? kBlank : tensor;
    std::string about = tensor.empty() ? "a tensor or scratch buffer" : "guessed";
    if (binding.is_array) {
      const auto length = shader_.array_lengths.find({binding.set, binding.binding});
      value = fmt::format("[{}, {}]", value, kBlank);
      about = fmt::format("a list of {} tensors", length != shader_.array_lengths.end()
                                                      ? std::to_string(length->second)
                                                      : "any number of");
    }
    text_.entry("bind",
                binding.names.empty() ? fmt::format("{}.{}", binding.set, binding.binding)
                                      : binding.names.front(),
                value,
                fmt::format("{}, {}",
                            binding.kind == Binding::Kind::sampler ? "the `sampler` of an image"
                            : binding.writable                     ? "writable"
                                                                   : "read-only",
                            about));
  }

  void add_binds() {
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      add_bind(buffers_[i], tensors_[i]);
    }
    const auto sampled = std::ranges::find(buffers_, Binding::Kind::sampled_image, &Binding::kind);
    for (const Binding& binding : shader_.interface.bindings) {
      if (binding.used && binding.kind == Binding::Kind::sampler) {
        add_bind(binding, sampled != buffers_.end() ? tensors_[sampled - buffers_.begin()] : "");
      }
    }
    if (in_place() && !operands_.inputs.empty()) {
      text_.entry("in_place", tensors_.front(), operands_.inputs.front(),
                  "guessed: there is only one buffer");
    }
  }

  const ShaderSource& source_;
  std::string written_path_;
  const Reflection& shader_;
  std::string name_;
  std::vector<Binding> buffers_;
  std::vector<std::string> tensors_;  // For each of the buffers.
  std::vector<std::string> params_;
  Operands operands_;
  std::vector<std::string> conditions_;
  SpecText text_;
};

}  // namespace

std::string starter_spec(const ShaderSource& source, const Reflection& shader,
                         const std::string& written_path, const std::optional<std::string>& like) {
  Starter starter(source, shader, written_path);
  if (like) {
    starter.extend(*like);
  } else {
    starter.describe_operation();
  }
  return starter.finish_with_kernel();
}

}  // namespace vkbench
