#include "shader/block_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/align.h"
#include "shader/specialized.h"
#include "shader/types.h"

namespace vkbench::spirv {
namespace {

class Flattener {
 public:
  explicit Flattener(const Module& module) : module_(module), defaults_(module, {}) {}

  Block flatten(Id type) {
    add_struct(module_.definition(type), {}, 0);
    return std::move(block_);
  }

 private:
  // How a struct's member lays out its matrices.
  struct MatrixLayout {
    std::uint32_t stride = 0;
    bool row_major = false;
  };

  // From the block down, by names and by places.
  struct Path {
    std::string name;
    std::string place;

    Path operator+(const std::string& more) const { return {name + more, place + more}; }
  };

  void add_struct(const Instruction& type, const Path& prefix, std::uint64_t offset) {
    for (std::uint32_t i = 0; i < type.operands.size(); ++i) {
      const auto decoration = [&](spv::Decoration kind) {
        return module_.decoration(type.result, kind, i);
      };
      const std::string name = module_.name(type.result, i);
      const std::string place = fmt::format("_m{}", i);
      add(type.operands[i], {prefix.name + (name.empty() ? place : name), prefix.place + place},
          offset + decoration(spv::DecorationOffset).value_or(0),
          {decoration(spv::DecorationMatrixStride).value_or(0),
           decoration(spv::DecorationRowMajor).has_value()});
    }
  }

  void add(Id id, const Path& path, std::uint64_t offset, MatrixLayout matrix) {
    constexpr std::size_t kMostParts = 1 << 17;
    constexpr std::uint64_t kMostBytes = 1 << 24;
    if (++parts_ > kMostParts || offset > kMostBytes || matrix.stride > kMostBytes) {
      throw ModuleError(fmt::format("'{}' makes its block too large", path.name));
    }
    const Instruction& type = module_.definition(id);
    const std::optional<ScalarType> scalar = scalar_type_of(module_, id);
    if (type.op == spv::OpTypeArray) {
      const std::uint64_t stride = module_.decoration(id, spv::DecorationArrayStride).value_or(0);
      // A block is laid out once, for the defaults of its specialization constants.
      const std::uint64_t length = defaults_.component(type.operands[1]).value_or(Integer{}).bits;
      for (std::uint64_t i = 0; i < length; ++i) {
        add(type.operands[0], scalar ? path : path + fmt::format("[{}]", i), offset + i * stride,
            matrix);
      }
      reach(offset + length * stride);
    } else if (type.op == spv::OpTypeStruct) {
      add_struct(type, path + ".", offset);
    } else if (scalar && type.op != spv::OpTypeRuntimeArray) {
      add_scalars(type, *scalar, path, static_cast<std::uint32_t>(offset), matrix);
    } else {
      throw ModuleError(fmt::format("'{}' has a type that no argument can fill", path.name));
    }
  }

  void add_scalars(const Instruction& type, ScalarType scalar, const Path& path,
                   std::uint32_t offset, MatrixLayout matrix) {
    if (block_.members.empty() || block_.members.back().name != path.name) {
      block_.members.push_back({path.name, scalar, {}, path.place});
    }
    const bool is_matrix = type.op == spv::OpTypeMatrix;
    const Instruction& vector = is_matrix ? module_.definition(type.operands[0]) : type;
    const std::uint32_t columns = is_matrix ? type.operands[1] : 1;
    const std::uint32_t rows = vector.op == spv::OpTypeVector ? vector.operands[1] : 1;
    const bool transposed = is_matrix && matrix.row_major;
    const std::uint32_t column_step = transposed ? scalar.bytes : matrix.stride;
    const std::uint32_t row_step = transposed ? matrix.stride : scalar.bytes;
    for (std::uint32_t column = 0; column < columns; ++column) {
      for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint32_t place = offset + column * column_step + row * row_step;
        block_.members.back().offsets.push_back(place);
        reach(place + scalar.bytes);
      }
    }
    reach(is_matrix ? offset + matrix.stride * (transposed ? rows : columns) : 0);
  }

  void reach(std::uint64_t end) {
    block_.bytes = std::max(block_.bytes, static_cast<std::uint32_t>(align_up(end, 4)));
  }

  const Module& module_;
  SpecializedConstants defaults_;
  Block block_;
  std::size_t parts_ = 0;
};

}  // namespace

Block layout_of(const Module& module, Id block) { return Flattener(module).flatten(block); }

}  // namespace vkbench::spirv
