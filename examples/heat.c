/* The skeleton of a 3-D heat solver: a halo exchange that overlaps the interior's computation, then
 * a residual. Only its timing is simulated, so its faces need no memory.
 *
 *   collsim cc examples/heat.c -o heat && collsim run -n 4096 ./heat
 */
#include <collsim.h>
#include <mpi.h>
#include <stdio.h>

enum { STEPS = 10, SIDE = 64, FACE = SIDE * SIDE };
static const double SECONDS_PER_CELL = 1e-9;

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, size, lengths[3] = {0, 0, 0};
  const int periodic[3] = {1, 1, 1};
  MPI_Comm grid;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 3, lengths);
  MPI_Cart_create(MPI_COMM_WORLD, 3, lengths, periodic, 0, &grid);
  MPI_Comm_rank(grid, &rank);

  void *faces = collsim_buffer(6 * FACE * sizeof(double)), *halo = collsim_buffer(6 * FACE * sizeof(double));
  double residual = 0, start = MPI_Wtime();
  for (int step = 0; step < STEPS; step++) {
    MPI_Request exchange;
    MPI_Ineighbor_alltoall(faces, FACE, MPI_DOUBLE, halo, FACE, MPI_DOUBLE, grid, &exchange);
    collsim_compute(SECONDS_PER_CELL * SIDE * FACE);
    MPI_Wait(&exchange, MPI_STATUS_IGNORE);
    MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, grid);
  }
  if (rank == 0)
    printf("%d x %d x %d ranks: %.1f us a step\n", lengths[0], lengths[1], lengths[2], 1e6 * (MPI_Wtime() - start) / STEPS);
  MPI_Finalize();
  return 0;
}
