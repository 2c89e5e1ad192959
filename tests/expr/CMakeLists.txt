pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr)
vkbench_tests(expr LABEL host LIBRARIES vkbench_expr PkgConfig::mpfr TBB::tbb)
