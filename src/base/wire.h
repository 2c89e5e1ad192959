#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

// Messages between our own processes, as bytes.
namespace vkbench {

// The binding must name as many fields as the type has, so a new field can't be forgotten.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FIELDS(Type, ...)                           \
  template <class Archive>                          \
  void serialize(Archive& archive, Type& message) { \
    auto& [__VA_ARGS__] = message;                  \
    archive(__VA_ARGS__);                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

template <class Message>
std::string to_bytes(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  return stream.str();
}

template <class Message>
Message from_bytes(const std::string& bytes) {
  std::istringstream stream(bytes);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

}  // namespace vkbench
