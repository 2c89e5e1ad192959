pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
vkbench_layer(numerics USES base LIBRARIES PkgConfig::sleef TBB::tbb)

# Nothing reads errno or the floating-point flags, and loops vectorise only once that is known.
set(VKBENCH_LOOP_OPTIONS -fno-math-errno -fno-trapping-math CACHE INTERNAL "")
target_compile_options(vkbench_numerics PRIVATE ${VKBENCH_LOOP_OPTIONS})
