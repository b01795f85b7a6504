/* What a skeleton can ask of collsim beyond MPI. <mpi.h> defines COLLSIM, for programs that also
 * build with a real library. */
#ifndef COLLSIM_H
#define COLLSIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Spends simulated time outside MPI, and none of the host's. */
void collsim_compute(double seconds);

/* A buffer with no memory behind it. MPI times it as a real one, at any offset, and moves nothing.
 * Do not read, write or free it. */
void *collsim_buffer(size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
