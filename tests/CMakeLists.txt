find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC vkbench_base GTest::gmock_main rapidcheck)
target_compile_definitions(test_support PRIVATE
  VKBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" VKBENCH_PROGRAM="${PROJECT_BINARY_DIR}/vkbench")
vkbench_compile_options(test_support)

# Makes the calling folder the program test_NAME. Those labelled `device` drive the built vkbench;
# those labelled `host` need no Vulkan driver.
function(vkbench_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "LABEL" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${tests_LIBRARIES})
  # Beside vkbench, so that the built-in specs are found in the same way.
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  vkbench_compile_options(test_${name})
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES LABELS ${tests_LABEL} TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
