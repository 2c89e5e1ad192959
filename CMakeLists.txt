cmake_minimum_required(VERSION 3.25)
project(vkbench VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Validates, times and tunes Vulkan compute kernels")

option(VKBENCH_TESTS "Build the tests and the host benchmarks" ON)
option(VKBENCH_FUZZ "Build the libFuzzer targets, with Clang" OFF)
option(VKBENCH_UNITY "Compile each folder as one file, which is far quicker from clean" ON)
option(VKBENCH_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_UNITY_BUILD ${VKBENCH_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # Beside the built-in specs.

include(GNUInstallDirs)
include(cmake/Layers.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(benchmark REQUIRED)
include(cmake/Toolchain.cmake)

foreach(layer base numerics launch expr spec shader gpu result sim report protocol worker sweep
    recording layer capture cli)
  add_subdirectory(src/${layer})
endforeach()

include(cmake/Packaging.cmake)

if(VKBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

if(VKBENCH_FUZZ)
  add_subdirectory(fuzz)
endif()

foreach(folder configs kernels)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
endforeach()
