#include "numerics/npy_header.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "base/text.h"

namespace vkbench {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr char kNativeOrder = std::endian::native == std::endian::little ? '<' : '>';
constexpr char kForeignOrder = kNativeOrder == '<' ? '>' : '<';

// The header is a Python dictionary with three known keys.
class Dictionary {
 public:
  Dictionary(std::string_view text, const Location& where) : text_(text), where_(where) {}

  // The text from the key's value on.
  std::string_view after(std::string_view key) const {
    const std::size_t at =
        std::min(text_.find(fmt::format("'{}'", key)), text_.find(fmt::format("\"{}\"", key)));
    const std::string_view rest =
        at == std::string_view::npos ? "" : trimmed(text_.substr(at + key.size() + 2));
    if (!rest.starts_with(':')) {
      fail(key);
    }
    return trimmed(rest.substr(1));
  }

  std::string_view between(std::string_view key, char open, char close) const {
    const std::string_view rest = after(key);
    const std::size_t end = rest.find(close, 1);
    if (!rest.starts_with(open) || end == std::string_view::npos) {
      fail(key);
    }
    return trimmed(rest.substr(1, end - 1));
  }

  bool flag(std::string_view key) const {
    if (!after(key).starts_with("True") && !after(key).starts_with("False")) {
      fail(key);
    }
    return after(key).starts_with("True");
  }

  Shape tuple(std::string_view key) const {
    Shape numbers;
    for (std::string_view rest = between(key, '(', ')'); !rest.empty();) {
      const std::size_t comma = std::min(rest.find(','), rest.size());
      std::string_view item = trimmed(rest.substr(0, comma));
      item.remove_suffix(item.ends_with('L') ? 1 : 0);  // As Python 2 wrote it.
      const auto parsed =
          std::from_chars(item.data(), item.data() + item.size(), numbers.emplace_back());
      if (parsed.ec != std::errc{} || parsed.ptr != item.data() + item.size()) {
        fail(key);
      }
      rest = trimmed(rest.substr(std::min(comma + 1, rest.size())));
    }
    return numbers;
  }

 private:
  [[noreturn]] void fail(std::string_view key) const {
    throw UserError(where_, fmt::format("the .npy header has no valid '{}'", key));
  }

  std::string_view text_;
  const Location& where_;
};

void read_element_type(const Dictionary& dictionary, NpyHeader& header, const Location& where) {
  if (dictionary.after("descr").starts_with('[')) {
    throw UserError(where, "holds a structured array; save one field of it");
  }
  const char quote = dictionary.after("descr").starts_with('"') ? '"' : '\'';
  std::string_view code = dictionary.between("descr", quote, quote);
  header.swapped = code.starts_with(kForeignOrder);
  code.remove_prefix(code.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code.starts_with('O')) {
    throw UserError(
        where, "holds pickled Python objects, which are never loaded; save an array of numbers");
  }
  header.is_raw = code == "V1" || code == "V2" || code == "f1";
  std::optional<DType> type = code.size() > 3 ? parse_dtype(code) : std::nullopt;
  if (code.size() == 2) {
    const char kind = header.is_raw || code[0] == 'b' ? 'u' : code[0];
    type = parse_dtype(kind + std::to_string(8 * (code[1] - '0')));
  }
  if (!type) {
    throw UserError(where,
                    fmt::format("holds elements of the type {:?}; save it with astype('float32')",
                                code.substr(0, 16)));
  }
  header.type = *type;
}

}  // namespace

NpyHeader take_npy_header(std::string_view& file, const Location& where) {
  if (!file.starts_with(kMagic)) {
    throw UserError(where,
                    file.starts_with('\x80')
                        ? "is a pickle, which is never loaded; save the array with numpy.save"
                    : file.empty() ? "is empty"
                                   : "is not a .npy, .npz or safetensors file");
  }
  const auto take = [&](std::size_t count) {
    if (count > file.size()) {
      throw UserError(where, "is truncated inside its header");
    }
    const std::string_view taken = file.substr(0, count);
    file.remove_prefix(count);
    return taken;
  };
  const int version = static_cast<unsigned char>(take(kMagic.size() + 2)[kMagic.size()]);
  if (version < 1 || version > 3) {
    throw UserError(where,
                    fmt::format("has .npy version {}; versions 1 to 3 can be read", version));
  }
  std::size_t length = 0;
  for (int shift = 0; shift < (version == 1 ? 16 : 32); shift += 8) {
    length |= std::size_t{static_cast<unsigned char>(take(1)[0])} << shift;
  }
  const Dictionary dictionary(take(length), where);
  NpyHeader header;
  read_element_type(dictionary, header, where);
  header.fortran_order = dictionary.flag("fortran_order");
  header.shape = dictionary.tuple("shape");
  return header;
}

bool numpy_has(DType type) {
  return is_integer(type) || (size_of(type) > 1 && type != DType::bf16);
}

std::string npy_header_for(DType type, const Shape& shape) {
  constexpr std::size_t kPrefix = 10;
  constexpr std::size_t kAlignment = 64;
  std::string text =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                  size_of(type) == 1 ? '|' : kNativeOrder,
                  numpy_has(type) ? fmt::format("{}{}", name_of(type)[0], size_of(type))
                                  : std::string(name_of(type)),
                  fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  text.append(kAlignment - 1 - (kPrefix + text.size()) % kAlignment, ' ') += '\n';
  return std::string(kMagic) + '\1' + '\0' + static_cast<char>(text.size() & 0xff) +
         static_cast<char>(text.size() >> 8) + text;
}

}  // namespace vkbench
