#pragma once

#include <stdexcept>
#include <string>

namespace vkbench {

// A place in a user's file. A flag is a `file` with no line.
struct Location {
  std::string file;
  int line = 0;  // From 1; 0 when there is none.
};

// "file:line: message", less the parts that are unknown.
std::string located(const Location& where, const std::string& message);

// Bad usage, spec or file. The message is all that the user sees, so it names the cause.
class UserError : public std::runtime_error {
 public:
  explicit UserError(const std::string& message) : std::runtime_error(message) {}
  UserError(const Location& where, const std::string& message)
      : std::runtime_error(located(where, message)) {}
};

// No usable device.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vkbench
