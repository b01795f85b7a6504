/* The solver of solver.rs: solver ITERATIONS. DISTANCES and the sizes come from the compiler's command line. */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, size, distances[] = {DISTANCES};
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  char out[FACE_BYTES] = {0}, in[FACE_BYTES];
  float terms[SUM_BYTES / sizeof(float)] = {0}, sums[SUM_BYTES / sizeof(float)];
  for (int left = atoi(argv[1]); left > 0; left--) {
    for (size_t i = 0; i < sizeof distances / sizeof *distances; i++)
      MPI_Sendrecv(out, FACE_BYTES, MPI_BYTE, (rank + distances[i]) % size, 0, in, FACE_BYTES, MPI_BYTE,
                   (rank + size - distances[i]) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Allreduce(terms, sums, SUM_BYTES / sizeof(float), MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
