#include "numerics/tensor_file.h"

#include <fmt/format.h>
#include <unzip.h>

#include <fstream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "numerics/formats.h"
#include "numerics/npy.h"
#include "numerics/npy_header.h"

namespace vkbench {
namespace {

[[noreturn]] void refuse(const TensorFile& file, const std::string& cause) {
  throw UserError({file.path.string()}, cause);
}

std::string chosen_name(const TensorFile& file, const std::vector<std::string>& names) {
  if (contains(names, file.name)) {
    return file.name;
  }
  if (file.is_named || names.size() != 1) {
    refuse(file, fmt::format("has no array '{}'{}{}", file.name,
                             file.is_named ? "" : ", so name one as FILE:NAME",
                             suggestion(file.name, names)));
  }
  return names.front();
}

void check_room(const TensorFile& file, std::uint64_t bytes) {
  if (bytes > available_memory() / 2) {
    refuse(file,
           fmt::format("holds an array of {}, which there is no memory for", format_bytes(bytes)));
  }
}

std::string from_npz(const TensorFile& file) {
  constexpr std::string_view kEnding = ".npy";
  const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(file.path.c_str()), unzClose);
  if (!zip) {
    refuse(file, "is a zip archive that is cut short or damaged");
  }
  std::vector<std::string> names;
  unz_file_info64 info{};
  for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK;
       status = unzGoToNextFile(zip.get())) {
    std::array<char, 1024> member{};
    unzGetCurrentFileInfo64(zip.get(), &info, member.data(), member.size() - 1, nullptr, 0, nullptr,
                            0);
    if (const std::string_view name = member.data(); name.ends_with(kEnding)) {
      names.emplace_back(name.substr(0, name.size() - kEnding.size()));
    }
  }
  if (names.empty()) {
    refuse(file,
           "is a zip archive with no arrays. A PyTorch file is a pickle, which is never loaded; "
           "save it with safetensors");
  }
  const std::string member = chosen_name(file, names).append(kEnding);
  unzLocateFile(zip.get(), member.c_str(), 1);
  unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0);
  check_room(file, info.uncompressed_size);
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  int count = unzOpenCurrentFile(zip.get()) == UNZ_OK ? 1 : -1;
  while (count > 0 && (count = unzReadCurrentFile(zip.get(), piece.data(), piece.size())) > 0) {
    bytes.append(piece.data(), count);
  }
  if (count < 0 || unzCloseCurrentFile(zip.get()) != UNZ_OK) {
    refuse(file, fmt::format("is damaged: {} cannot be unpacked", member));
  }
  return bytes;
}

// The length of a header in 8 bytes, the header in JSON, and the elements.
std::string from_safetensors(const TensorFile& file, std::istream& stream,
                             std::uint64_t header_bytes) try {
  constexpr std::uint64_t kMostHeaderBytes = 100'000'000;  // The format's own limit.
  const std::uint64_t size = std::filesystem::file_size(file.path);
  const auto read = [&](std::uint64_t start, std::uint64_t count, std::string into) {
    if (start > size || count > size - start) {
      refuse(file, "is a safetensors file that is truncated");
    }
    check_room(file, count);
    into.resize(into.size() + count);
    stream.seekg(static_cast<std::streamoff>(start))
        .read(into.data() + into.size() - count, static_cast<std::streamsize>(count));
    return into;
  };
  const auto header = nlohmann::json::parse(
      read(sizeof header_bytes, std::min(header_bytes, kMostHeaderBytes), {}));
  std::vector<std::string> names;
  for (const auto& entry : header.items()) {
    names.push_back(entry.key());
  }
  std::erase(names, "__metadata__");
  const nlohmann::json& entry = header.at(chosen_name(file, names));
  const std::string spelt = entry.at("dtype");
  const std::optional<DType> type = spelt == "BOOL" ? DType::u8 : parse_dtype(spelt);
  if (!type) {
    refuse(file,
           fmt::format("holds elements of the type {:?}; save them as F32", spelt.substr(0, 16)));
  }
  const std::array<std::uint64_t, 2> offsets = entry.at("data_offsets");
  Shape shape = entry.at("shape");
  shape.resize(std::min<std::size_t>(shape.size(), 64));
  return read(sizeof header_bytes + header_bytes + std::min(offsets[0], size),
              offsets[1] - offsets[0], npy_header_for(*type, shape));
} catch (const nlohmann::json::exception& error) {
  refuse(file, std::string("has no valid safetensors header: ") + error.what());
}

}  // namespace

TensorFile tensor_file_for(const std::string& tensor, const std::string& text) {
  std::error_code missing;
  for (std::size_t colon = text.find(':');
       colon != std::string::npos && !std::filesystem::exists(text, missing);
       colon = text.find(':', colon + 1)) {
    if (std::filesystem::is_regular_file(text.substr(0, colon), missing)) {
      return {text.substr(0, colon), text.substr(colon + 1), true};
    }
  }
  return {text, tensor};
}

std::string read_as_npy(const TensorFile& file) {
  std::array<char, 9> start{};
  std::ifstream stream;
  if (std::error_code missing; std::filesystem::is_regular_file(file.path, missing)) {
    stream.open(file.path, std::ios::binary);
    stream.read(start.data(), start.size());
  }
  const std::string_view magic(start.data(), start.size());
  if (magic.back() == '{' && magic[7] == '\0' && !magic.starts_with("\x93NUMPY")) {
    return from_safetensors(file, stream,
                            load_bits<std::uint64_t>(std::as_bytes(std::span(start)).data(), 0));
  }
  if (magic.starts_with("PK")) {
    return from_npz(file);
  }
  if (file.is_named) {
    refuse(file,
           fmt::format("is neither .npz nor safetensors, so it has no array '{}'", file.name));
  }
  return read_file(file.path, available_memory() / 2);
}

void read_tensor_file(const TensorFile& file, const TensorView& into,
                      std::optional<DType> stands_for) {
  decode_npy(read_as_npy(file), {file.path.string() + (file.is_named ? ":" + file.name : "")}, into,
             stands_for);
}

}  // namespace vkbench
