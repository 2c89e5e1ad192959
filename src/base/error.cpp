#include "base/error.h"

#include <fmt/format.h>

namespace vkbench {

std::string located(const Location& where, const std::string& message) {
  if (where.file.empty()) {
    return message;
  }
  return where.line > 0 ? fmt::format("{}:{}: {}", where.file, where.line, message)
                        : fmt::format("{}: {}", where.file, message);
}

}  // namespace vkbench
