#include "cli/init_spec.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "base/text.h"
#include "cli/init_guess.h"
#include "cli/init_text.h"
#include "spec/problem.h"

namespace vkbench {
namespace {

constexpr const char* kBlank = "TODO";

class Starter {
 public:
  Starter(const ShaderSource& source, const Reflection& shader, std::string written_path)
      : source_(source), written_path_(std::move(written_path)), shader_(shader) {
    std::ranges::copy_if(
        shader_.interface.bindings, std::back_inserter(buffers_),
        [](const Binding& b) { return b.used && b.kind != Binding::Kind::uniform; });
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
  }

  void describe_operation() {
    params_ = {"n"};
    operands_ = invent_operands(buffers_);
    tensors_ = guess_tensors(buffers_, operands_);
    text_.line("name: " + name_);
    text_.line("\nparams:", "each is a flag: --n 1000,2000");
    text_.line("  n: 1048576");
    text_.line("\ntensors:", "the shapes are guesses");
    for (const auto* names : {&operands_.inputs, &operands_.outputs}) {
      for (const std::string& name : *names) {
        text_.line(
            fmt::format("  {}: {{shape: [n], type: {}}}", name, element_of(name).value_or("f32")));
      }
    }
    text_.line("\ninputs:", "each is validated, and the first is timed");
    text_.line("  uniform: |");
    for (const std::string& name : operands_.inputs) {
      const bool real = !is_integer(parse_dtype(element_of(name).value_or("f32")).value());
      text_.line(
          fmt::format("    {}[i] = {}", name, real ? "uniform(-8, 8)" : "floor(uniform(0, 100))"));
    }
    text_.line("\nreference: |",
               fmt::format("the right result, such as 2 * {}[i]", operands_.inputs.front()));
    for (const std::string& name : operands_.outputs) {
      text_.line(fmt::format("  {}[i] = {}", name, kBlank));
    }
    text_.line("\ntolerance: 8", "ULP");
    text_.line("\ncases:", "the problems that `vkbench check` runs");
    text_.line("  - {n: [1, 33, 1501]}");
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
    return text_.str();
  }

 private:
  bool in_place() const { return buffers_.size() == 1 && buffers_.front().writable; }

  std::optional<std::string> element_of(const std::string& tensor) const {
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      const auto& element = buffers_[i].element;
      if ((tensors_[i] == tensor || in_place()) && element && parse_dtype(name_of(*element))) {
        return name_of(*element);
      }
    }
    return std::nullopt;
  }

  void add_source() {
    text_.line("    shader: " + yaml_text(written_path_),
               "from this file's folder, or an -I folder");
    if (source_.entry != "main") {
      text_.line("    entry: " + yaml_text(source_.entry));
    }
    for (const auto& [name, value] : source_.defines) {
      text_.entry("defines", name, yaml_text(value));
    }
  }

  // Makes each constant a tunable, unless a param has its name. Returns the workgroup's shape.
  std::string add_constants() {
    const auto size = shader_.workgroup_size;
    std::vector<std::string> workgroup{std::to_string(size[0]), std::to_string(size[1]),
                                       std::to_string(size[2])};
    std::vector<std::pair<std::string, std::string>> constants;
    for (const SpecializationConstant& constant : shader_.interface.constants) {
      const auto found = shader_.workgroup_axes.find(constant.id);
      const auto axis =
          found != shader_.workgroup_axes.end() ? std::optional(found->second) : std::nullopt;
      std::string name = !constant.name.empty() ? snake_case(constant.name)
                         : axis                 ? fmt::format("local_size_{}", "xyz"[*axis])
                                                : fmt::format("constant_{}", constant.id);
      if (is_reserved_name(name) || contains(tensors_, name)) {
        name += "_value";
      }
      if (!contains(params_, name)) {
        const bool sweep = axis == 0 && size[1] * size[2] == 1;
        text_.entry("tune", name,
                    fmt::format("[{}]", sweep ? "64, 128, 256" : default_of(constant)),
                    constants.empty() ? "every combination of these lists is a variant" : "");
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

  void add_binds() {
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      const Binding& buffer = buffers_[i];
      text_.entry("bind",
                  buffer.names.empty() ? fmt::format("{}.{}", buffer.set, buffer.binding)
                                       : buffer.names.front(),
                  tensors_[i].empty() ? kBlank : tensors_[i],
                  fmt::format("{}, {}", buffer.writable ? "writable" : "read-only",
                              tensors_[i].empty() ? "a tensor or scratch buffer" : "guessed"));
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
