#include <future>
#include <regex>
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>

#include "compiling.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;
using Source = Compiling;

constexpr const char* kOutput = "layout(binding = 0) buffer Y { float y[]; };\n";
constexpr const char* kStore =
    "layout(binding = 0) buffer Y { float y[]; };\n"
    "void main() { y[0] = VALUE; }\n";

std::string assembly_of(const Shader& shader) {
  std::string text;
  spvtools::SpirvTools(SPV_ENV_VULKAN_1_3).Disassemble(shader.spirv, &text);
  return text;
}

TEST_F(Source, ByteOrderMarksAndCrlfChangeNothing) {
  sandbox.write("value.glsl", "#define VALUE \\\n 3\n");
  const std::string store = kStore;
  const Shader clean =
      compile_shader(file("a.comp", "#version 450\n#include \"value.glsl\"\n" + store));
  sandbox.write("value.glsl", "\xEF\xBB\xBF#define VALUE \\\r\n 3");
  const auto saved =
      file("é b.comp", "\xEF\xBB\xBF#version 450\r\n#include \"value.glsl\"\r\n" + store);
  EXPECT_EQ(compile_shader(saved).spirv, clean.spirv);
  EXPECT_THAT(error_of(file("a.hlsl", std::string("\xFF\xFEv\0", 4))),
              HasSubstr("save source as UTF-8"));
}

TEST_F(Source, IncludesComeFromTheIncludersFolderFirst) {
  sandbox.write("lib/outer.glsl", "#include \"value.glsl\"\n");
  sandbox.write("lib/value.glsl", "#define VALUE 7\n");
  sandbox.write("value.glsl", "#define VALUE 9\n");
  ShaderSource source = glsl(std::string("#include <outer.glsl>\n") + kStore);
  EXPECT_THAT(error_of(source), StartsWith("a.comp:1: cannot find 'outer.glsl'"));
  source.include_directories = {sandbox.path("lib").string()};
  EXPECT_THAT(assembly_of(compile_shader(source)), HasSubstr("%float 7"));
}

TEST_F(Source, IncludeCyclesAreRefusedUnlessGuarded) {
  const ShaderSource source = glsl("#include \"b.glsl\"\nvoid main() {}");
  sandbox.write("b.glsl", "#include \"b.glsl\"\n#include \"b.glsl\"\n");
  EXPECT_THAT(error_of(source), StartsWith("b.glsl:1: includes nest more than 64 deep"));
  sandbox.write("b.glsl", "#pragma once\n#include \"b.glsl\"\nconst int n = 1;\n");
  EXPECT_EQ(error_of(source), "compiled");
}

TEST_F(Source, ErrorsLeadWithFileAndLine) {
  EXPECT_EQ(error_of(glsl(kStore)), "a.comp:2: 'VALUE': undeclared identifier");
  sandbox.write("b.glsl", "\n\nfloat f() { return g; }\n");
  EXPECT_EQ(error_of(glsl("#include \"b.glsl\"\nvoid main() {}")),
            "b.glsl:3: 'g': undeclared identifier");
  EXPECT_THAT(error_of(file("a.hlsl", "[numthreads(1, 1, 1)]\nvoid main() { z = 1; }")),
              AllOf(StartsWith("a.hlsl:2: 'z'"), Not(HasSubstr("\n"))));
  EXPECT_THAT(error_of(file("a.comp", "")), AllOf(StartsWith("a.comp"), HasSubstr("version")));
  EXPECT_THAT(error_of(glsl("")), AllOf(StartsWith("a.comp"), HasSubstr("entry point")));
  EXPECT_THAT(error_of({.path = "absent.comp"}), HasSubstr("cannot read absent.comp"));
}

TEST_F(Source, AnyFunctionCanBeTheEntryPoint) {
  for (ShaderSource source :
       {glsl(kOutput + std::string("void main() { y[0] = 3; } void other() { y[0] = 5; }")),
        file("a.hlsl", R"(RWStructuredBuffer<float> y;
            [numthreads(1, 1, 1)] void main() { y[0] = 3; }
            [numthreads(1, 1, 1)] void other() { y[0] = 5; })")}) {
    source.entry = "other";
    EXPECT_THAT(assembly_of(compile_shader(source)),
                AllOf(HasSubstr("%float 5"), Not(HasSubstr("%float 3"))));
    source.entry = "absent";
    EXPECT_THAT(error_of(source), ContainsRegex("^a\\.[a-z]+: no entry point .*absent"));
  }
}

TEST_F(Source, TargetAndOptimisationCanBeSet) {
  ShaderSource source =
      glsl(kOutput + std::string("float f() { return 1; } void main() { y[0] = f(); }"));
  EXPECT_EQ(compile_shader(source).interface.spirv_version, 0x10500);
  EXPECT_THAT(assembly_of(compile_shader(source)), Not(HasSubstr("OpFunctionCall")));
  source.vulkan_minor = 0;
  source.optimize = false;
  EXPECT_EQ(compile_shader(source).interface.spirv_version, 0x10000);
  EXPECT_THAT(assembly_of(compile_shader(source)), HasSubstr("OpFunctionCall"));
}

TEST_F(Source, UnrollingKeepsPreciseArithmeticPrecise) {
  const std::string assembly = assembly_of(compile_shader(glsl(R"(
      #extension GL_EXT_control_flow_attributes : require
      layout(binding = 0) buffer Y { float y[]; };
      float sum(float a, float b) { precise float total = a + b; return total; }
      void add(uint i) { y[0] = sum(y[0], y[i]); }
      void main() {
        [[unroll]] for (uint i = 1; i < 5; ++i) { add(i); }
        [[unroll]] for (uint i = 1; i < 4; ++i) { y[i] = sqrt(y[i]); }
      })")));
  const auto count = [&](const char* word) {
    const std::regex pattern(word);
    return std::distance(std::sregex_iterator(assembly.begin(), assembly.end(), pattern), {});
  };
  EXPECT_EQ(count("OpFAdd"), count("NoContraction"));
  // An old optimiser must leave the loop for the driver to unroll.
  EXPECT_THAT(std::pair(count("OpFAdd"), count(" Unroll\n")), AnyOf(Pair(4, 0), Pair(1, 1)));
  EXPECT_EQ(count("Sqrt"), 3);
}

TEST_F(Source, NarrowArithmeticInCallsAloneGetsItsCapability) {
  ShaderSource source =
      glsl("layout(binding = 0) buffer Y { T y[]; };\nvoid main() { y[0] = max(y[1], y[2]); }");
  for (const auto& [type, capability] : {std::pair("float16_t", spv::CapabilityFloat16),
                                         {"f16vec4", spv::CapabilityFloat16},
                                         {"int16_t", spv::CapabilityInt16},
                                         {"uint8_t", spv::CapabilityInt8}}) {
    source.defines = {{"T", type}};
    EXPECT_THAT(compile_shader(source).interface.capabilities, Contains(capability)) << type;
  }
}

TEST_F(Source, HlslHalfIsNarrowOnlyBesideSixteenBitTypes) {
  ShaderSource source = file(
      "a.hlsl", "RWStructuredBuffer<T> y; [numthreads(1, 1, 1)] void main() { y[0] *= y[1]; }");
  source.defines = {{"T", "half"}};
  EXPECT_EQ(compile_shader(source).interface.bindings.at(0).element.value().bytes, 4);
  source.defines = {{"T", "float16_t"}};
  EXPECT_EQ(compile_shader(source).interface.bindings.at(0).element.value().bytes, 2);
}

TEST_F(Source, HlslPrefixSumsAreExclusive) {
  const Shader shader = compile_shader(file("a.hlsl", R"(RWStructuredBuffer<uint> y;
      [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
        y[i] = WavePrefixSum(y[i]) + WavePrefixCountBits(i > 2);
      })"));
  EXPECT_THAT(assembly_of(shader), AllOf(HasSubstr("ExclusiveScan"), Not(HasSubstr("Inclusive"))));
}

TEST_F(Source, FloatControlsAreDeclaredForEachWidth) {
  ShaderSource source = glsl(
      "layout(binding = 0) buffer Y { float x; float16_t y; };\n"
      "void main() { y = float16_t(x); }");
  source.float_controls = {"rte", "rte16", "denorm_preserve16"};
  source.vulkan_minor = 1;  // Which is valid only with the extension declared too.
  const Interface interface = compile_shader(source).interface;
  EXPECT_THAT(interface.features,
              UnorderedElementsAre("shaderRoundingModeRTEFloat16", "shaderRoundingModeRTEFloat32",
                                   "shaderDenormPreserveFloat16"));
  EXPECT_THAT(interface.capabilities,
              IsSupersetOf({spv::CapabilityRoundingModeRTE, spv::CapabilityDenormPreserve}));
  source.float_controls = {"denorm_flush", "denorm_preserve32"};
  EXPECT_THAT(error_of(source), HasSubstr("contradicts another for 32-bit floats"));
  source.float_controls = {"rte17"};
  EXPECT_THAT(error_of(source), HasSubstr("did you mean 'rte16'?"));
}

TEST_F(Source, PrebuiltModulesRunAsTheyAreOrAreRefused) {
  ShaderSource source = glsl(kStore);
  source.defines = {{"VALUE", "1"}};
  const Shader shader = compile_shader(source);
  const std::string bytes = bytes_of(shader);
  EXPECT_EQ(compile_shader(file("a.spv", bytes)).spirv, shader.spirv);
  EXPECT_EQ(error_of(file("a.spv", "#version 450\n")), "a.spv: not a SPIR-V module");
  for (std::size_t size = 0; size < bytes.size(); size += 2) {
    EXPECT_THAT(error_of(file("a.spv", bytes.substr(0, size))), ContainsRegex("^a.spv: .*SPIR-V"))
        << size;
  }
}

TEST_F(Source, OneOfSeveralPrebuiltEntryPointsIsChosen) {
  Shader both;
  ASSERT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_1)
                  .Assemble(R"(
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %first "first"
      OpEntryPoint GLCompute %second "second"
      OpExecutionMode %first LocalSize 8 1 1
      OpExecutionMode %second LocalSize 4 2 1
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %float = OpTypeFloat 32
      %pointer = OpTypePointer Workgroup %float
      %shared = OpVariable %pointer Workgroup
      %first = OpFunction %void None %function
      %a = OpLabel
      %value = OpLoad %float %shared
      OpReturn
      OpFunctionEnd
      %second = OpFunction %void None %function
      %b = OpLabel
      OpReturn
      OpFunctionEnd)",
                            &both.spirv));
  ShaderSource source = file("a.spv", bytes_of(both));
  EXPECT_EQ(error_of(source), "a.spv: no compute entry point 'main'; it has first, second");
  source.entry = "first";
  EXPECT_THAT(footprint_of(compile_shader(source), {}),
              FieldsAre(ElementsAre(8, 1, 1), 4, IsEmpty(), IsEmpty()));
  source.entry = "second";
  EXPECT_THAT(footprint_of(compile_shader(source), {}),
              FieldsAre(ElementsAre(4, 2, 1), 0, IsEmpty(), IsEmpty()));
}

TEST_F(Source, ThreadsCompileSideBySide) {
  ShaderSource source = glsl(kStore);
  std::vector<std::future<Shader>> shaders;
  for (int value = 10; value < 18; ++value) {
    source.defines = {{"VALUE", std::to_string(value)}};
    shaders.push_back(std::async(std::launch::async, compile_shader, source));
  }
  for (int value = 10; auto& shader : shaders) {
    EXPECT_THAT(assembly_of(shader.get()), HasSubstr("%float " + std::to_string(value++)));
  }
}

}  // namespace
}  // namespace vkbench::testing
