#include "numerics/tensor.h"

#include <numeric>

#include "support/numeric.h"
#include "support/property.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;
using Words = std::vector<std::uint32_t>;

std::span<std::byte> bytes_of(Words& words) { return std::as_writable_bytes(std::span(words)); }

TEST(Layout, KnowsWhenItIsDense) {
  EXPECT_TRUE((Layout{{}}).is_dense());
  EXPECT_TRUE((Layout{{2, 1, 3}, {3, 99, 1}}).is_dense());
  EXPECT_TRUE((Layout{{6}, {3, 1}, 0, {2, 3}}).is_dense());
  EXPECT_FALSE((Layout{{2, 3}, {1, 2}}).is_dense());
  EXPECT_FALSE((Layout{{2, 3}, {}, 1}).is_dense());
  EXPECT_EQ((Layout{{6}, {4, 1}, 1, {2, 3}}).span(), 8);
  EXPECT_THROW(element_count({1LL << 40, 1LL << 40}), UserError);
}

TEST(LayoutProperty, ScatterFillsExactlyItsPlacesAndGatherUndoesIt) {
  expect_property(60, [] {
    Layout layout{{any_in(1, 3), any_in(1, 300), any_in(1, 400)}, {0, 0, 0}, any_in(0, 5)};
    std::int64_t stride = any_in(1, 2);
    for (const std::int64_t axis :
         *rc::gen::element(Shape{2, 1, 0}, Shape{0, 1, 2}, Shape{1, 2, 0})) {
      layout.strides[axis] = stride;
      stride = stride * layout.shape[axis] + any_in(0, 1);
    }
    Words dense(element_count(layout.shape));
    std::iota(dense.begin(), dense.end(), 1);
    Words expected(layout.span());
    Words buffer = expected;
    for (std::size_t i = 0; i < dense.size(); ++i) {
      const Shape at = coordinates_of(i, layout.shape);
      expected.at(std::inner_product(at.begin(), at.end(), layout.strides.begin(), layout.offset)) =
          dense[i];
    }
    scatter(layout, {DType::u32}, bytes_of(dense), bytes_of(buffer));
    Words back(dense.size());
    gather(layout, {DType::u32}, bytes_of(buffer), bytes_of(back));
    RC_ASSERT((buffer == expected && back == dense && buffer.back() != 0));
  });
}

TEST(Subnormals, OnlyThoseOfF32AndBf16AreFlushed) {
  Words words{0x807fffff, 0x00800000, 0x80000000, 1};
  EXPECT_TRUE(has_subnormals(DType::f32, bytes_of(words)));
  EXPECT_FALSE(has_subnormals(DType::f16, bytes_of(words)));
  flush_subnormals(DType::f32, bytes_of(words));
  EXPECT_THAT(words, ElementsAre(0x80000000, 0x00800000, 0x80000000, 0));
  EXPECT_FALSE(has_subnormals(DType::f32, bytes_of(words)));
  Words pairs{0x807f0080};
  flush_subnormals(DType::bf16, bytes_of(pairs));
  EXPECT_THAT(pairs, ElementsAre(0x80000080));
}

}  // namespace
}  // namespace vkbench::testing
