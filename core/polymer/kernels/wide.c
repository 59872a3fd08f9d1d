/* The kernels with eight lanes, for x86 processors that turn out to have AVX2. */
#include "polymer/state.h"

#ifdef __x86_64__
#define LANES 8
#define KERNEL static inline __attribute__((always_inline, target("avx2,popcnt")))

#include "polymer/kernels/forces.h"
#include "polymer/kernels/move.h"
#include "polymer/kernels/neighbours.h"

const Kernels *wide_kernels(void)
{
    static const Kernels WIDE_KERNELS = {LANES, move, add_forces, find_neighbours};
    return __builtin_cpu_supports("avx2") ? &WIDE_KERNELS : NULL;
}
#else
const Kernels *wide_kernels(void)
{
    return NULL;
}
#endif
