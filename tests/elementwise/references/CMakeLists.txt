find_library(MPFR_LIBRARY mpfr REQUIRED)
vkbench_tests(elementwise_references LABEL host LIBRARIES vkbench_spec ${MPFR_LIBRARY})
