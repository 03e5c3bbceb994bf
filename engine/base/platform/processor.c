#include "base/machine.h"

bool machine_has_vectors(void) {
#if HAVE_AVX2
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}
