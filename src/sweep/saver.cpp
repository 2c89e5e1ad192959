#include "sweep/saver.h"

#include <fmt/format.h>

#include "base/files.h"
#include "numerics/npy.h"

namespace vkbench {

std::filesystem::path Saver::path_of(const std::string& tensor, bool of_reference) const {
  return folder_.value() / (tensor + (of_reference ? ".reference.npy" : ".npy"));
}

void Saver::make_folder() const {
  if (!folder_) {
    return;
  }
  std::error_code error;
  if (!std::filesystem::create_directories(*folder_, error) && error) {
    throw UserError({"--save"}, fmt::format("cannot make the folder '{}': {}", folder_->string(),
                                            error.message()));
  }
  check_writable(path_of("y", true));
}

void Saver::check(const Problem& problem, const DataOptions& data) const {
  if (!folder_) {
    return;
  }
  std::error_code error;
  // A reference replaced by a wrong kernel's output would let that kernel pass from then on.
  for (const TensorFiles* files : {&data.loaded, &data.expected}) {
    for (const auto& file : *files) {
      for (const Tensor& tensor : problem.tensors) {
        if (std::filesystem::equivalent(path_of(tensor.name, false), file.second.path, error) ||
            std::filesystem::equivalent(path_of(tensor.name, true), file.second.path, error)) {
          throw UserError({"--save"}, fmt::format("it would replace {}, which this run reads",
                                                  file.second.path.string()));
        }
      }
    }
  }
}

void Saver::save(const Problem& problem, const Case& data, std::span<std::byte> memory,
                 Verdict& verdict) {
  for (std::size_t index = 0; index < verdict.outputs.size(); ++index) {
    const Tensor& tensor = problem.tensors[index];
    const auto write = [&](bool of_reference, std::span<std::byte> bytes) {
      write_npy(path_of(tensor.name, of_reference),
                of_reference
                    ? TensorView{reference_type_for(tensor.encoding.type), tensor.shape(), bytes}
                    : TensorView{tensor.encoding.type, tensor.layout.shape, bytes});
    };
    if (tensor.is(Tensor::Role::input)) {
      write(false, data.tensors[index].dense.in(memory));
    } else if (tensor.is(Tensor::Role::output)) {
      write(false, std::as_writable_bytes(std::span(verdict.outputs[index])));
      if (const Extent reference = data.tensors[index].expected.reference; reference.bytes > 0) {
        write(true, reference.in(memory));
      }
    }
    has_any_ = true;
    has_failure_ |= !verdict.findings.empty();
  }
}

}  // namespace vkbench
