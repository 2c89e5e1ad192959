#pragma once

#include <string>
#include <string_view>

// Parts of the messages for syntax errors.
namespace vkbench {

// What to write in place of the start of `rest`, if that is from another language.
std::string_view advice_for(std::string_view rest);

// A piece of one line, short and with no character cut in two.
std::string excerpt(std::string_view text);

}  // namespace vkbench
