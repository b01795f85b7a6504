/* Checks that a job sees only its own ranks, then sends 1 MB from its rank 0 to its rank 1.
 * Rank 1 exits with the status that the argument gives. */
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

static int calls;

int main(int argc, char **argv) {
  int rank, size, in_group, in_self, theirs;
  MPI_Group group;
  MPI_Comm copy, bridge;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_group(MPI_COMM_WORLD, &group);
  MPI_Group_rank(group, &in_group);
  MPI_Comm_rank(MPI_COMM_SELF, &in_self);
  calls++;
  assert(size == 2 && in_group == rank && in_self == 0 && calls == 1);

  MPI_Comm_create(MPI_COMM_WORLD, group, &copy);
  MPI_Intercomm_create(MPI_COMM_SELF, 0, copy, 1 - rank, 0, &bridge);
  MPI_Sendrecv(&rank, 1, MPI_INT, 0, 0, &theirs, 1, MPI_INT, 0, 0, bridge, MPI_STATUS_IGNORE);
  assert(theirs == 1 - rank);

  if (rank == 0) MPI_Send(NULL, 1000000, MPI_BYTE, 1, 0, copy);
  if (rank == 1) MPI_Recv(NULL, 1000000, MPI_BYTE, MPI_ANY_SOURCE, 0, copy, MPI_STATUS_IGNORE);
  MPI_Finalize();
  return rank * atoi(argv[1]);
}
