#include "shader/block_layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "shader/module.h"

namespace vkbench {
namespace {

using spirv_cross::SPIRType;

class Flattener {
 public:
  explicit Flattener(const spirv_cross::Compiler& module) : module_(module) {}

  Block flatten(const SPIRType& type) {
    add_struct(type, "", 0);
    block_.bytes = static_cast<std::uint32_t>((module_.get_declared_struct_size(type) + 3) / 4 * 4);
    return std::move(block_);
  }

 private:
  // How a struct's member lays out its matrices.
  struct MatrixLayout {
    std::uint32_t stride = 0;
    bool row_major = false;
  };

  void add_struct(const SPIRType& type, const std::string& prefix, std::uint32_t offset) {
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
      const std::string& name = module_.get_member_name(type.self, i);
      add(type.member_types[i], prefix + (name.empty() ? fmt::format("_m{}", i) : name),
          offset + module_.type_struct_member_offset(type, i),
          {module_.has_member_decoration(type.self, i, spv::DecorationMatrixStride)
               ? module_.type_struct_member_matrix_stride(type, i)
               : 0,
           module_.has_member_decoration(type.self, i, spv::DecorationRowMajor)});
    }
  }

  void add(spirv_cross::TypeID id, const std::string& name, std::uint32_t offset,
           MatrixLayout matrix) {
    constexpr std::size_t kMostParts = 1 << 17;
    if (++parts_ > kMostParts) {
      throw spirv::ModuleError(fmt::format("'{}' makes its block too large", name));
    }
    const SPIRType& type = module_.get_type(id);
    const std::optional<ScalarType> scalar = scalar_type_of(type);
    if (!type.array.empty()) {
      const std::uint32_t stride = module_.get_decoration(id, spv::DecorationArrayStride);
      for (std::uint32_t i = 0; i < length_of(type); ++i) {
        add(type.parent_type, scalar ? name : fmt::format("{}[{}]", name, i), offset + i * stride,
            matrix);
      }
    } else if (scalar) {
      add_scalars(type, *scalar, name, offset, matrix);
    } else {
      add_struct(type, name + ".", offset);
    }
  }

  void add_scalars(const SPIRType& type, ScalarType scalar, const std::string& name,
                   std::uint32_t offset, MatrixLayout matrix) {
    if (block_.members.empty() || block_.members.back().name != name) {
      block_.members.push_back({name, scalar, {}});
    }
    const bool transposed = matrix.row_major && type.columns > 1;
    const std::uint32_t column_step = transposed ? scalar.bytes : matrix.stride;
    const std::uint32_t row_step = transposed ? matrix.stride : scalar.bytes;
    const std::uint32_t rows = type.pointer ? 1 : type.vecsize;
    for (std::uint32_t column = 0; column < type.columns; ++column) {
      for (std::uint32_t row = 0; row < rows; ++row) {
        block_.members.back().offsets.push_back(offset + column * column_step + row * row_step);
      }
    }
  }

  // A block is laid out once, for the defaults of its specialization constants.
  std::uint32_t length_of(const SPIRType& array) const {
    return array.array_size_literal.back() ? array.array.back()
                                           : module_.get_constant(array.array.back()).scalar();
  }

  const spirv_cross::Compiler& module_;
  Block block_;
  std::size_t parts_ = 0;
};

}  // namespace

std::optional<ScalarType> scalar_type_of(const SPIRType& type) {
  using Kind = ScalarType::Kind;
  if (type.pointer) {
    return ScalarType{Kind::address, 8};
  }
  switch (type.basetype) {
    case SPIRType::Boolean:
      return ScalarType{Kind::boolean, 4};
    case SPIRType::SByte:
    case SPIRType::Short:
    case SPIRType::Int:
    case SPIRType::Int64:
      return ScalarType{Kind::signed_integer, type.width / 8};
    case SPIRType::UByte:
    case SPIRType::UShort:
    case SPIRType::UInt:
    case SPIRType::UInt64:
      return ScalarType{Kind::unsigned_integer, type.width / 8};
    case SPIRType::Half:
    case SPIRType::Float:
    case SPIRType::Double:
      return ScalarType{Kind::real, type.width / 8};
    default:
      return std::nullopt;
  }
}

Block layout_of(const spirv_cross::Compiler& module, const SPIRType& block) {
  return Flattener(module).flatten(block);
}

}  // namespace vkbench
