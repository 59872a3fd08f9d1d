/* The kernels with four lanes, which every 64-bit processor has: SSE2 on x86 and NEON on ARM. */
#include "polymer/kernels/forces.h"
#include "polymer/kernels/move.h"
#include "polymer/kernels/neighbours.h"

const Kernels NARROW_KERNELS = {LANES, move, add_forces, find_neighbours};
