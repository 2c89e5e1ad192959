#include "gpu/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "gpu/context.h"

namespace vkbench {
namespace {

constexpr auto kCompute = vk::ShaderStageFlagBits::eCompute;

void create_layout(const Context& context, const Interface& interface,
                   std::span<const std::uint32_t> counts, Pipeline::Handles& handles) {
  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
  for (const Binding& binding : interface.bindings) {
    if (binding.used) {
      sets.resize(std::max<std::size_t>(sets.size(), binding.set + 1));
      sets[binding.set].push_back({binding.binding, descriptor_type(binding.kind),
                                   counts[&binding - interface.bindings.data()], kCompute});
    }
  }
  for (const auto& bindings : sets) {
    handles.set_layouts.push_back(context.device.createDescriptorSetLayout(
        {.bindingCount = static_cast<std::uint32_t>(bindings.size()),
         .pBindings = bindings.data()}));
    handles.plain_set_layouts.push_back(*handles.set_layouts.back());
  }
  const vk::PushConstantRange push{
      kCompute, 0, static_cast<std::uint32_t>(align_up(interface.push_constants.bytes, 4))};
  handles.layout = context.device.createPipelineLayout(
      {.setLayoutCount = static_cast<std::uint32_t>(sets.size()),
       .pSetLayouts = handles.plain_set_layouts.data(),
       .pushConstantRangeCount = push.size > 0 ? 1U : 0U,
       .pPushConstantRanges = &push});
}

std::string text_of(const vk::PipelineExecutableStatisticKHR& statistic, vk::DriverId driver) {
  using Format = vk::PipelineExecutableStatisticFormatKHR;
  switch (statistic.format) {
    case Format::eBool32:
      return std::to_string(statistic.value.b32);
    case Format::eInt64:
      return std::to_string(statistic.value.i64);
    case Format::eUint64:
      // NVIDIA's driver leaves stray bits in the upper half of "Local Memory Size".
      return std::to_string(statistic.value.u64 &
                            (driver == vk::DriverId::eNvidiaProprietary ? 0xFFFFFFFFU : ~0ULL));
    default:
      return fmt::format("{}", statistic.value.f64);
  }
}

bool has_statistics(const Context& context) {
  return context.info.features.has("pipelineExecutableInfo");
}

Statistics read_statistics(const Context& context, vk::Pipeline pipeline) {
  Statistics statistics;
  if (has_statistics(context) &&
      !context.device.getPipelineExecutablePropertiesKHR({.pipeline = pipeline}).empty()) {
    for (const auto& statistic :
         context.device.getPipelineExecutableStatisticsKHR({.pipeline = pipeline})) {
      std::string name = lower_case(statistic.name.data());
      std::ranges::replace_if(
          name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
      statistics.emplace_back(name, text_of(statistic, context.driver));
    }
  }
  return statistics;
}

}  // namespace

vk::DescriptorType descriptor_type(Binding::Kind kind) {
  switch (kind) {
    case Binding::Kind::storage:
      return vk::DescriptorType::eStorageBuffer;
    case Binding::Kind::uniform:
      return vk::DescriptorType::eUniformBuffer;
    case Binding::Kind::storage_texel:
      return vk::DescriptorType::eStorageTexelBuffer;
    case Binding::Kind::uniform_texel:
      return vk::DescriptorType::eUniformTexelBuffer;
    case Binding::Kind::storage_image:
      return vk::DescriptorType::eStorageImage;
    case Binding::Kind::sampled_image:
      return vk::DescriptorType::eSampledImage;
    case Binding::Kind::combined_image:
      return vk::DescriptorType::eCombinedImageSampler;
    case Binding::Kind::sampler:
      break;
  }
  return vk::DescriptorType::eSampler;
}

Pipeline::Pipeline(const Device& device, std::shared_ptr<const Shader> shader,
                   const Specialization& constants, std::optional<std::int64_t> subgroup_size,
                   std::span<const std::uint32_t> descriptor_counts)
    : shader_(std::move(shader)), handles_(std::make_unique<Handles>()) {
  const Context& context = device.context();
  create_layout(context, interface(), descriptor_counts, *handles_);

  std::vector<vk::SpecializationMapEntry> entries;
  std::vector<std::uint64_t> values;
  for (const SpecializationConstant& constant : interface().constants) {
    entries.push_back({constant.id, static_cast<std::uint32_t>(values.size() * sizeof(values[0])),
                       constant.type.bytes});
    values.push_back(constants.at(constant.id));
  }
  const vk::SpecializationInfo specialization{static_cast<std::uint32_t>(entries.size()),
                                              entries.data(), std::span(values).size_bytes(),
                                              values.data()};
  const vk::raii::ShaderModule module = context.device.createShaderModule(
      {.codeSize = std::span(shader_->spirv).size_bytes(), .pCode = shader_->spirv.data()});
  vk::ComputePipelineCreateInfo request{.stage = {.stage = kCompute,
                                                  .module = *module,
                                                  .pName = interface().entry.c_str(),
                                                  .pSpecializationInfo = &specialization},
                                        .layout = *handles_->layout};
  const vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo required{
      .requiredSubgroupSize = static_cast<std::uint32_t>(subgroup_size.value_or(0))};
  if (subgroup_size && context.info.limits.can_require_subgroup_size) {
    request.stage.pNext = &required;
  }
  if (subgroup_size && context.info.features.has("computeFullSubgroups")) {
    request.stage.flags = vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
  }
  if (has_statistics(context)) {
    request.flags = vk::PipelineCreateFlagBits::eCaptureStatisticsKHR;
  }
  handles_->pipeline = context.device.createComputePipeline(nullptr, request);
  statistics_ = read_statistics(context, *handles_->pipeline);
}

Pipeline::~Pipeline() = default;

}  // namespace vkbench
