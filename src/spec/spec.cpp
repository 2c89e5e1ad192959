#include "spec/spec.h"

#include "spec/catalog.h"
#include "spec/kernel_reader.h"
#include "spec/lineage.h"
#include "spec/operation_reader.h"
#include "spec/rules.h"

namespace vkbench {

Spec load_spec(const std::string& name_or_path, const LoadOptions& options) {
  const std::filesystem::path path = spec::find_spec(name_or_path, {}, {});
  if (spec::is_parent_only(path)) {
    throw UserError("'" + name_or_path + "' is only a parent for other specs to extend");
  }
  const spec::Lineage lineage = spec::read_lineage(path);
  Spec loaded = spec::read_operation(lineage);
  loaded.given_as = name_or_path;
  loaded.kernels = spec::read_kernels(lineage, loaded, options);
  return loaded;
}

std::shared_ptr<const BlockFormat> format_of(const Spec& spec, const Tensor& tensor) {
  return tensor.encoding.block ? spec.rules->vocabulary.formats.find(tensor.encoding.block->name)
                               : nullptr;
}

}  // namespace vkbench
