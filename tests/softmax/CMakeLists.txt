find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(DNNL_LIBRARY dnnl REQUIRED)
vkbench_tests(softmax LABEL device
  LIBRARIES vkbench_numerics vkbench_result ${MPFR_LIBRARY} ${DNNL_LIBRARY})
