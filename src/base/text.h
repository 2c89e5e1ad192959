#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkbench {

// The valid name that this is a near miss of.
std::optional<std::string> nearest_name(std::string_view unknown,
                                        std::span<const std::string> valid);

// What follows a message about an unknown name: "; did you mean 'cols'?" for a near miss, else a
// short list of the valid names, else nothing.
std::string suggestion(std::string_view unknown, std::span<const std::string> valid);

// "512 B", "1.5 GiB".
std::string format_bytes(std::uint64_t bytes);

// The word as a POSIX shell must be given it.
std::string shell_quoted(std::string_view word);

// "--block-size" for `block_size`.
std::string flag_for(std::string name);

bool contains(std::span<const std::string> names, std::string_view name);
void add_once(std::vector<std::string>& names, const std::string& name);

std::string_view without_bom(std::string_view text);
std::string lower_case(std::string_view text);
// "blockSize" and "BLOCK_SIZE" both give "block_size".
std::string snake_case(const std::string& name);
std::string_view trimmed(std::string_view text);

}  // namespace vkbench
