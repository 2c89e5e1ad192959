#include "spec/spec.h"

#include "spec/catalog.h"
#include "spec/kernel_reader.h"
#include "spec/lineage.h"
#include "spec/operation_reader.h"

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

}  // namespace vkbench
