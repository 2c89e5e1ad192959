#pragma once

#include <gmock/gmock.h>

#include <string>

#include "shader/shader.h"
#include "support/sandbox.h"

namespace vkbench::testing {

class Compiling : public ::testing::Test {
 protected:
  ShaderSource file(std::string_view name, std::string_view text) const {
    return {.path = sandbox.write(name, text).string()};
  }

  // The text starts on line 1.
  ShaderSource glsl(const std::string& text) const {
    return file("a.comp",
                "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\n"
                "#line 1\n" +
                    text);
  }

  static std::string bytes_of(const Shader& shader) {
    return {reinterpret_cast<const char*>(shader.spirv.data()), shader.spirv.size() * 4};
  }

  // With paths relative to the sandbox.
  std::string error_of(const ShaderSource& source) const {
    try {
      compile_shader(source);
    } catch (const CompileError& error) {
      std::string message = error.what();
      const std::string folder = sandbox.path("").string();
      for (std::size_t at = 0; (at = message.find(folder)) != std::string::npos;) {
        message.erase(at, folder.size());
      }
      return message;
    }
    return "compiled";
  }

  Sandbox sandbox;
};

}  // namespace vkbench::testing
