#include "numerics/npy.h"

#include <fmt/format.h>

#include "numerics/convert.h"
#include "numerics/tensor_file.h"
#include "support/numeric.h"
#include "support/property.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string npy(const std::string& code, const std::string& shape, const std::string& data,
                bool fortran = false, char version = 1) {
  const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n",
                                         code, fortran ? "True" : "False", shape);
  return "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + header + data;
}

std::vector<double> load(const std::string& file, DType type, const Shape& shape) {
  std::vector<double> values(element_count(shape));
  std::vector<std::byte> bytes(values.size() * size_of(type));
  decode_npy(file, {"x.npy"}, {type, shape, bytes});
  decode(type, bytes.data(), values);
  return values;
}

TEST(Npy, ReadsEveryVersionOrderAndType) {
  EXPECT_THAT(load(npy("'<f2'", "(2,)", "\x00\x3c\x00\xc0"s), DType::f32, {2}), ElementsAre(1, -2));
  EXPECT_THAT(load(npy("'>f4'", "()", "\x3f\x80\x18\x00"s, false, 2), DType::f16, {}),
              ElementsAre(1 + 0x1p-10));
  EXPECT_THAT(
      load(npy("'>i8'", "(1L,)", "\xff\xff\xff\xff\xff\xff\xff\xfd", false, 3), DType::i8, {1}),
      ElementsAre(-3));
  EXPECT_THAT(load(npy("'<u8'", "(1,)", "\0\0\0\0\0\0\0\x80"s), DType::f32, {1}),
              ElementsAre(0x1p63));
  EXPECT_THAT(load(npy("'|b1'", "(2,)", "\1\0"s), DType::bf16, {2}), ElementsAre(1, 0));
  EXPECT_THAT(load(npy("'|u1'", "(2, 3)", "\1\4\2\5\3\6", true), DType::f64, {2, 3}),
              ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Npy, SaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {npy("'|u1'", "(1, 3)", "abc"), "has the shape [1, 3], but the tensor has [2]"},
      {npy("'|u1'", "(2,)", "a"), "is truncated"},
      {npy("'|u1'", "(2,)", "abc"), "is too long"},
      {npy("'|u1'", "(2,)", "ab").substr(0, 30), "is truncated"},
      {npy("'|u1'", "(2,)", "ab", false, 4), "has .npy version 4"},
      {npy("'|u1'", "(two,)", "ab"), "the .npy header has no valid 'shape'"},
      {npy("'|u1'", "(2,)", "a\xc8"), "holds 200, which a tensor of i8 cannot"},
      {npy("'<f2'", "(2,)", "\0\0\0\x38"s), "holds 0.5"},
      {npy("'|O'", "(2,)", ""), "holds pickled"},
      {npy("'<c8'", "(2,)", ""), "holds elements of the type \"c8\""},
      {npy("[('a', '<f4')]", "(2,)", ""), "holds a structured array"},
      {"\x80\4", "is a pickle"},
      {"1,2\n", "is not a .npy, .npz or safetensors file"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(error_of([&] { load(entry.first, DType::i8, {2}); }),
                HasSubstr("x.npy: " + entry.second));
  }
}

TEST(Npy, WritesBf16AsTheF32ThatNumPyWould) {
  const Sandbox sandbox;
  std::vector<std::uint16_t> bits{0x3f80};
  write_npy(sandbox.path("y.npy"), {DType::bf16, {1}, std::as_writable_bytes(std::span(bits))});
  EXPECT_EQ(sandbox.read("y.npy"),
            "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': (1,), }"s +
                std::string(60, ' ') + "\n\0\0\x80\x3f"s);
}

TEST(NpyProperty, ReadsBackWhatItWroteAndRefusesOrReadsADamagedCopy) {
  const Sandbox sandbox;
  expect_property(300, [&] {
    const auto type = static_cast<DType>(any_in(0, static_cast<int>(DType::u64)));
    const auto shape = *rc::gen::element(Shape{}, Shape{0}, Shape{5000}, Shape{3, 1, 4});
    std::vector<double> values(element_count(shape),
                               round_to(static_cast<double>(any_in(-9999, 9999)) / 7, type));
    for (std::size_t i = 1; i < values.size(); i += 2) {
      values[i] = round_to(static_cast<double>(i), type);
    }
    std::vector<std::byte> bytes(values.size() * size_of(type));
    encode(type, values, bytes.data());
    write_npy(sandbox.path("x.npy"), {type, shape, bytes});
    std::vector<std::byte> back(bytes.size());
    read_tensor_file({sandbox.path("x.npy")}, {type, shape, back});
    RC_ASSERT((back == bytes));

    std::string file = sandbox.read("x.npy");
    const std::string cut = file.substr(0, any_in(0, std::ssize(file) - 1));
    RC_ASSERT(error_of([&] { load(cut, type, shape); }).starts_with("x.npy: "));
    file[any_in(0, 63)] = static_cast<char>(any_in(0, 255));
    const std::string error = error_of([&] { load(file, type, shape); });
    RC_ASSERT(error == "no error" || error.starts_with("x.npy: "));
  });
}

}  // namespace
}  // namespace vkbench::testing
