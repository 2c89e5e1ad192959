#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Each of these throws a UserError that names the file and the cause.
namespace vkbench {

// The file's bytes, as they are.
std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

// Standard output as "-", a pipe or a device: what can be added to but not replaced.
bool is_stream(const std::filesystem::path& path);

// Adds all of the bytes to a file, or none.
void append_file(const std::filesystem::path& path, std::string_view bytes);

// Replaces the file in one step, so that a failure leaves the old one. A stream is added to.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// The same for a file that a user has named: other content is first kept as FILE.bak.
void write_with_backup(const std::filesystem::path& path, std::string_view bytes);

// Fails now where write_file would fail later, and changes nothing.
void check_writable(const std::filesystem::path& path);

// The folder that holds the built-in configs/ and kernels/.
std::filesystem::path data_directory();
std::filesystem::path worker_program();
// The folder that holds the capture layer's manifest, and nothing else that a loader would read.
std::filesystem::path layer_directory();

}  // namespace vkbench
