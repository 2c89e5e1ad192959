find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(VKBENCH_TEST_DRIVER /usr CACHE PATH "The prefix that holds lavapipe and the validation layer")

# conda-forge's manifest names its library with no folder, so the tests get a copy that has one.
set(layers ${PROJECT_BINARY_DIR}/vulkan_layers)
set(manifest VkLayer_khronos_validation.json)
file(READ ${VKBENCH_TEST_DRIVER}/share/vulkan/explicit_layer.d/${manifest} validation)
find_library(validation_library VkLayer_khronos_validation
  HINTS ${VKBENCH_TEST_DRIVER}/lib NO_CACHE REQUIRED)
string(JSON validation SET "${validation}" layer library_path "\"${validation_library}\"")
file(WRITE ${layers}/${manifest} "${validation}")
if(validation MATCHES "\"validate_sync\"")
  set(check_synchronization VK_LAYER_VALIDATE_SYNC=1)
else()
  set(check_synchronization
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
endif()

# NumPy itself writes and reads .npy files. A distribution installs it for its own Python.
find_program(VKBENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
find_program(VKBENCH_GLSLANG glslangValidator HINTS ${VKBENCH_TOOLCHAIN_PREFIXES} ENV VULKAN_SDK
  PATH_SUFFIXES bin NO_CACHE REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC vkbench_base GTest::gmock_main rapidcheck)
target_compile_definitions(test_support PRIVATE
  VKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" VKBENCH_PROGRAM="${PROJECT_BINARY_DIR}/vkbench"
  VKBENCH_TEST_DRIVER="${VKBENCH_TEST_DRIVER}" VKBENCH_LAYERS="${layers}"
  VKBENCH_CHECK_SYNCHRONIZATION="${check_synchronization}")
vkbench_compile_options(test_support -Og)

# Makes the calling folder the program test_NAME. Those labelled `device` drive the built vkbench;
# those labelled `host` need no Vulkan driver.
function(vkbench_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "LABEL" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${tests_LIBRARIES})
  vkbench_compile_options(test_${name} -Og)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES LABELS ${tests_LABEL} TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
