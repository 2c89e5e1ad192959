#include "spec/tensor_rule.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/text.h"
#include "spec/limits.h"

namespace vkbench::spec {
namespace {

// Sizes are checked in doubles, which cannot overflow here and are exact up to the limit.
double count_of(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<double>());
}

void check_size(const TensorRule& rule, const Layout& layout, const Encoding& encoding) {
  const Shape& extents = layout.extents();
  const double count = count_of(layout.shape);
  double span = layout.strides.empty() ? count : 1;
  for (std::size_t axis = 0; axis < layout.strides.size(); ++axis) {
    span += static_cast<double>(extents[axis] - 1) * static_cast<double>(layout.strides[axis]);
  }
  const double elements = std::max(count, static_cast<double>(layout.offset) + span);
  if (elements > static_cast<double>(encoding.elements_in(kMaxTensorBytes))) {
    throw UserError(
        rule.where,
        fmt::format("'{}' of shape [{}] passes the limit of {} for one tensor", rule.name,
                    fmt::join(layout.shape, ", "), format_bytes(kMaxTensorBytes)));
  }
  if (count_of(extents) != count) {
    throw UserError(
        rule.where,
        fmt::format("the view [{}] of '{}' must have as many elements as its shape [{}]",
                    fmt::join(extents, ", "), rule.name, fmt::join(layout.shape, ", ")));
  }
}

// So that two ways of writing one layout compare equal.
void drop_row_major_strides(Layout& layout) {
  const Shape& extents = layout.extents();
  std::int64_t row_major = 1;
  for (std::size_t axis = layout.strides.size(); axis-- > 0; row_major *= extents[axis]) {
    if (extents[axis] > 1 && layout.strides[axis] != row_major) {
      return;
    }
  }
  layout.strides.clear();
  layout.view.clear();
}

// A spec counts a block tensor's elements, and its layout counts bytes.
void count_in_bytes(const TensorRule& rule, const BlockType& type, Layout& layout) {
  const auto convert = [&](std::int64_t& elements, const char* what) {
    if (elements % type.elements != 0) {
      throw UserError(rule.where,
                      fmt::format("'{}' is in {}, so {} must be a multiple of {}, and {} is not",
                                  rule.name, type.name, what, type.elements, elements));
    }
    elements = static_cast<std::int64_t>(checked_size(elements / type.elements, type.bytes));
  };
  convert(layout.shape.back(), "its last dimension");
  convert(layout.offset, "its offset");
  if (!layout.view.empty()) {
    convert(layout.view.back(), "its view's last dimension");
  }
  if (!layout.strides.empty() && layout.strides.back() != 1) {
    throw UserError(rule.where, fmt::format("'{}' is in {}, so its last stride must be 1",
                                            rule.name, type.name));
  }
  for (std::size_t axis = 0; axis + 1 < layout.strides.size(); ++axis) {
    convert(layout.strides[axis], "a stride");
  }
}

std::vector<Expression> read_extents(const Tree& list, const Names& names) {
  std::vector<Expression> extents = names.expressions(list);
  if (extents.empty() || extents.size() > kMaxRank) {
    throw UserError(list.where, fmt::format("'{}' takes 1 to {} dimensions, not {}", list.key,
                                            kMaxRank, extents.size()));
  }
  return extents;
}

std::optional<ImageShape> read_image(const Tree& entry, std::size_t rank) {
  const std::optional<Tree> kind = entry.find("image");
  const Tree sampler = entry.section("sampler");
  if (!kind) {
    return entry.find("sampler")
               ? throw UserError(sampler.where,
                                 "only a tensor with `image: 2d` or `3d` has a sampler")
               : std::nullopt;
  }
  ImageShape image{2 + read_choice<std::uint32_t>(*kind, {"2d", "3d"})};
  if (rank != image.dimensions + 1) {
    throw UserError(kind->where,
                    fmt::format("an image's shape, or its `view`, is [{}height, width, channels]",
                                image.dimensions == 3 ? "depth, " : ""));
  }
  if (sampler.kind != Tree::Kind::text) {
    sampler.check_keys({"filter", "address"});
    if (const auto address = sampler.find("address")) {
      image.sampler.address =
          read_choice<SamplerState::Address>(*address, {"repeat", "mirror", "clamp", "border"});
    }
  }
  if (const auto filter = sampler.kind == Tree::Kind::text ? sampler : sampler.find("filter")) {
    image.sampler.filter = read_choice<SamplerState::Filter>(*filter, {"nearest", "linear"});
  }
  return image;
}

ImageShape make_image(const TensorRule& rule, const Layout& layout, const Value& type) {
  const auto refuse = [&](const std::string& cause) {
    throw UserError(rule.where, fmt::format("'{}' is an image, so {}", rule.name, cause));
  };
  const Shape& extents = layout.extents();
  if (!layout.is_dense()) {
    refuse("it can have no gaps and no offset");
  }
  if (extents.back() != 1 && extents.back() != 2 && extents.back() != 4) {
    refuse(fmt::format("it has 1, 2 or 4 channels, not {}", extents.back()));
  }
  if (std::holds_alternative<BlockType>(type)) {
    refuse("it can't be in a block format");
  }
  if (count_of(extents) / static_cast<double>(extents.back()) >= 0x1p31) {
    refuse("it is limited to 2^31 texels");
  }
  ImageShape image = rule.image.value();
  image.channels = static_cast<std::uint32_t>(extents.back());
  for (std::size_t axis = 0; axis < image.dimensions; ++axis) {
    image.extent.at(axis) = static_cast<std::uint32_t>(extents[image.dimensions - 1 - axis]);
  }
  return image;
}

void check_no_overlap(const TensorRule& rule, const Layout& layout) {
  if (layout.may_overlap()) {
    throw UserError(
        rule.where,
        fmt::format("the output '{}' overlaps itself: with shape [{}] and strides [{}], "
                    "each stride must step past all that the smaller ones span",
                    rule.name, fmt::join(layout.extents(), ", "), fmt::join(layout.strides, ", ")));
  }
}

}  // namespace

TensorRule read_tensor(const Tree& entry, const Names& names, const std::string& own_key) {
  entry.check_keys(
      {"shape", "type", "view", "strides", "offset", "where", "fill", "image", "sampler", own_key});
  TensorRule rule{
      entry.key,
      entry.where,
      names.expression(entry.at("type")),
      read_extents(entry.at("shape"), names),
      entry.find("view") ? read_extents(entry.at("view"), names) : std::vector<Expression>(),
      names.expressions(entry.section("strides")),
      names.optional_expression(entry, "offset"),
      names.optional_expression(entry, "where")};
  const std::size_t rank = (rule.view.empty() ? rule.shape : rule.view).size();
  if (const auto fill = Names().optional_expression(entry, "fill")) {
    rule.is_zeroed = as_real(value_of(*fill, {}), fill->where()) == 0
                         ? true
                         : throw UserError(fill->where(), "a tensor can only be filled with 0");
  }
  rule.image = read_image(entry, rank);
  if (entry.find("strides") && rule.strides.size() != rank) {
    throw UserError(entry.at("strides").where, fmt::format("'{}' has {} dimensions but {} strides",
                                                           rule.name, rank, rule.strides.size()));
  }
  return rule;
}

Tensor make_tensor(const TensorRule& rule, const Scope& scope) {
  Tensor tensor{rule.name,     {}, {}, rule.role, !rule.condition || holds(*rule.condition, scope),
                rule.is_zeroed};
  Layout& layout = tensor.layout;
  const Value type = value_of(rule.type, scope);
  const auto* block = std::get_if<BlockType>(&type);
  tensor.encoding.type = block != nullptr ? DType::u8 : as_type(type, rule.type.where());
  if (!tensor.present) {
    layout.shape.assign(rule.shape.size(), 1);
    return tensor;
  }
  const std::string of_tensor = " of '" + rule.name + "'";
  for (const Expression& extent : rule.shape) {
    layout.shape.push_back(integer_at_least(1, "a dimension" + of_tensor, extent, scope));
  }
  for (const Expression& extent : rule.view) {
    layout.view.push_back(integer_at_least(1, "a dimension" + of_tensor, extent, scope));
  }
  for (const Expression& stride : rule.strides) {
    layout.strides.push_back(integer_at_least(0, "a stride" + of_tensor, stride, scope));
  }
  if (rule.offset) {
    layout.offset = integer_at_least(0, "the offset" + of_tensor, *rule.offset, scope);
  }
  check_size(rule, layout, tensor.encoding);
  if (rule.image) {
    tensor.image = make_image(rule, layout, type);
  }
  drop_row_major_strides(layout);
  if (block != nullptr) {
    tensor.encoding.block = *block;
    count_in_bytes(rule, *block, layout);
    check_size(rule, layout, tensor.encoding);
  }
  if (rule.is_output()) {
    check_no_overlap(rule, layout);
  }
  return tensor;
}

}  // namespace vkbench::spec
