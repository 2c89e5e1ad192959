#include "gpu/matrix_shapes.h"

// Each part is left out where the Vulkan headers are too old for it.
namespace vkbench {

#ifdef VK_KHR_cooperative_matrix
namespace {

std::optional<ScalarType> component_type(vk::ComponentTypeKHR type) {
  using enum ScalarType::Kind;
  using Type = vk::ComponentTypeKHR;
  static const std::map<Type, ScalarType> types{
      {Type::eFloat16, {real, 2}},
      {Type::eFloat32, {real, 4}},
      {Type::eFloat64, {real, 8}},
      {Type::eSint8, {signed_integer, 1}},
      {Type::eSint16, {signed_integer, 2}},
      {Type::eSint32, {signed_integer, 4}},
      {Type::eSint64, {signed_integer, 8}},
      {Type::eUint8, {unsigned_integer, 1}},
      {Type::eUint16, {unsigned_integer, 2}},
      {Type::eUint32, {unsigned_integer, 4}},
      {Type::eUint64, {unsigned_integer, 8}},
#ifdef VK_KHR_shader_bfloat16
      {Type::eBfloat16, {bfloat, 2}},
#endif
#ifdef VK_EXT_shader_float8
      {Type::eFloat8E4M3EXT, {float_e4m3, 1}},
      {Type::eFloat8E5M2EXT, {float_e5m2, 1}},
#endif
  };
  return types.contains(type) ? std::optional(types.at(type)) : std::nullopt;
}

template <class Offered>
void add_shape(const Offered& offered, MatrixShape shape, std::vector<MatrixShape>& shapes) {
  const auto a = component_type(offered.AType);
  const auto b = component_type(offered.BType);
  const auto c = component_type(offered.CType);
  const auto result = component_type(offered.ResultType);
  const auto scope = shape.invocations > 0 ? vk::ScopeKHR::eWorkgroup : vk::ScopeKHR::eSubgroup;
  if (a && b && c && result && offered.scope == scope) {
    std::tie(shape.a, shape.b, shape.c, shape.result) = std::tie(*a, *b, *c, *result);
    shapes.push_back(shape);
  }
}

}  // namespace
#endif

std::vector<MatrixShape> matrix_shapes([[maybe_unused]] const vk::raii::PhysicalDevice& physical,
                                       [[maybe_unused]] const DeviceFeatures& features) {
  std::vector<MatrixShape> shapes;
#ifdef VK_KHR_cooperative_matrix
  if (features.has("CooperativeMatrixKHR")) {
    for (const auto& fixed : physical.getCooperativeMatrixPropertiesKHR()) {
      add_shape(fixed, {fixed.MSize, fixed.NSize, fixed.KSize}, shapes);
    }
  }
#endif
#ifdef VK_NV_cooperative_matrix2
  if (features.has("cooperativeMatrixFlexibleDimensions")) {
    for (const auto& step : physical.getCooperativeMatrixFlexibleDimensionsPropertiesNV()) {
      add_shape(step,
                {.m = step.MGranularity,
                 .n = step.NGranularity,
                 .k = step.KGranularity,
                 .flexible = true,
                 .invocations = step.workgroupInvocations},
                shapes);
    }
  }
#endif
  return shapes;
}

}  // namespace vkbench
