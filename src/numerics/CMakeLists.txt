pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)
pkg_check_modules(openblas REQUIRED openblas)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
find_package(nlohmann_json REQUIRED)
vkbench_layer(numerics USES base OPTIMIZE -O3 
  LIBRARIES PkgConfig::minizip PkgConfig::sleef nlohmann_json::nlohmann_json TBB::tbb)
target_include_directories(vkbench_numerics SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR} ${openblas_INCLUDE_DIRS})

# Loops vectorise only once the compiler knows that nothing reads errno or the floating-point flags.
set(VKBENCH_LOOP_OPTIONS -fno-math-errno -fno-trapping-math
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed> CACHE INTERNAL "")
target_compile_options(vkbench_numerics PRIVATE ${VKBENCH_LOOP_OPTIONS})

set_source_files_properties(tensor_file.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_source_files_properties(simd_baseline.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These are called only after a check at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(simd_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(simd_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq")
endif()
