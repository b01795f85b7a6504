/* A tour of MPI on four ranks, which the traces beside this file record. */
#include <mpi.h>
#include <unistd.h>

static double in[4096], out[4096];

static void messages(int rank) {
  int right = (rank + 1) % 4, left = (rank + 3) % 4, index;
  MPI_Request requests[2];
  MPI_Status status;

  MPI_Irecv(in, 100, MPI_DOUBLE, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &requests[0]);
  MPI_Issend(out, 10 + rank, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitany(2, requests, &index, &status);
  MPI_Wait(&requests[1 - index], &status);

  MPI_Recv_init(in, 7, MPI_INT, right, 2, MPI_COMM_WORLD, &requests[0]);
  MPI_Send_init(out, 7, MPI_INT, left, 2, MPI_COMM_WORLD, &requests[1]);
  for (int round = 0; round < 2; round++) {
    MPI_Status statuses[2];
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, statuses);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);

  /* The second type takes over the handle of the first. */
  for (int blocks = 3; blocks <= 5; blocks += 2) {
    MPI_Datatype column;
    MPI_Type_vector(blocks, 2, 4, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Sendrecv(out, 1, column, rank < 3 ? right : MPI_PROC_NULL, 3, in, 1, column,
                 rank > 0 ? left : MPI_PROC_NULL, 3, MPI_COMM_WORLD, &status);
    MPI_Type_free(&column);
  }
}

static void collectives(int rank) {
  int counts[4] = {1, 20, 0, 300}, starts[4] = {0, 400, 800, 1200}, sent[4], received[4];
  for (int peer = 0; peer < 4; peer++) {
    sent[peer] = 1 + 10 * rank + peer;
    received[peer] = 1 + 10 * peer + rank;
  }
  MPI_Bcast(in, 11, MPI_INT, 2, MPI_COMM_WORLD);
  MPI_Reduce(out, in, 12, MPI_DOUBLE, MPI_SUM, 1, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, in, 1001, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Gather(out, 13, MPI_FLOAT, in, 13, MPI_FLOAT, 3, MPI_COMM_WORLD);
  MPI_Scatter(out, 14, MPI_CHAR, in, 14, MPI_CHAR, 0, MPI_COMM_WORLD);
  MPI_Gatherv(out, counts[rank], MPI_INT, in, counts, starts, MPI_INT, 1, MPI_COMM_WORLD);
  MPI_Scatterv(out, counts, starts, MPI_SHORT, in, counts[rank], MPI_SHORT, 2, MPI_COMM_WORLD);
  MPI_Allgatherv(out, counts[rank], MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
  MPI_Alltoallv(out, sent, starts, MPI_INT, in, received, starts, MPI_INT, MPI_COMM_WORLD);
  MPI_Reduce_scatter(out, in, counts, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Scan(out, in, 15, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void communicators(int rank) {
  int sides[2] = {2, 2}, periodic[2] = {0, 0}, first_axis[2] = {1, 0}, chosen[3] = {3, 0, 1};
  MPI_Comm half, grid, column, three;
  MPI_Group everyone, group;

  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, -rank, &half);
  MPI_Bcast(in, 21, MPI_DOUBLE, 0, half);
  MPI_Comm_free(&half);

  MPI_Cart_create(MPI_COMM_WORLD, 2, sides, periodic, 0, &grid);
  MPI_Cart_sub(grid, first_axis, &column);
  MPI_Alltoall(out, 22, MPI_DOUBLE, in, 22, MPI_DOUBLE, column);

  MPI_Comm_group(MPI_COMM_WORLD, &everyone);
  MPI_Group_incl(everyone, 3, chosen, &group);
  MPI_Comm_create(MPI_COMM_WORLD, group, &three);
  if (three != MPI_COMM_NULL)
    MPI_Reduce(out, in, 23, MPI_DOUBLE, MPI_SUM, 0, three);
  MPI_Barrier(MPI_COMM_SELF);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  usleep(20000);
  messages(rank);
  collectives(rank);
  communicators(rank);
  MPI_Finalize();
  return 0;
}
