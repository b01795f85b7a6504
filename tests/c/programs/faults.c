/* Rank 2 does what the first argument names, while the others wait in a barrier. */
#include <assert.h>
#include <collsim.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define CASE(name) if (!strcmp(fault, name))

static int descend(int depth) {
  volatile char frame[1000] = {0};
  return depth ? descend(depth - 1) + frame[0] : 0;
}

static void *idle(void *unused) { return unused; }

static void abort_within(void *left, void *right, int *count, MPI_Datatype *datatype) { MPI_Abort(WORLD, 1); }

static void commit(const char *fault) {
  int pair[2] = {0, 0};
  MPI_Datatype type;
  MPI_Request request = (MPI_Request)WORLD;
  pthread_t thread;
  printf("last words");
  CASE("crash") *(volatile int *)strtoul("16", NULL, 10) = 0;
  CASE("unbacked") *(volatile int *)collsim_buffer(8) = 0;
  CASE("recurse") descend(1000);
  CASE("assert") assert(strlen(fault) == 0);
  CASE("abort") MPI_Abort(WORLD, 42);
  CASE("exit") exit(7);
  CASE("leave") exit(0);
  CASE("rank") MPI_Send(pair, 1, MPI_INT, 4, 0, WORLD);
  CASE("count") MPI_Bcast(pair, -1, MPI_INT, 0, WORLD);
  CASE("comm") MPI_Barrier(MPI_COMM_NULL);
  CASE("request") MPI_Wait(&request, MPI_STATUS_IGNORE);
  CASE("op") MPI_Allreduce(MPI_IN_PLACE, pair, 1, MPI_FLOAT, MPI_BAND, WORLD);
  CASE("half-null") MPI_Allreduce(pair, NULL, 1, MPI_INT, MPI_SUM, WORLD);
  CASE("truncate") MPI_Sendrecv(pair, 2, MPI_INT, 2, 0, pair, 1, MPI_INT, 2, 0, WORLD, MPI_STATUS_IGNORE);
  CASE("uncommitted") {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Send(pair, 1, type, 0, 0, WORLD);
  }
  CASE("window") MPI_Win_fence(0, MPI_WIN_NULL);
  CASE("thread") pthread_create(&thread, NULL, idle, NULL);
  CASE("fork") pair[0] = fork();
}

int main(int argc, char **argv) {
  const char *fault = argv[1];
  int rank;
  CASE("early") MPI_Barrier(WORLD);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  CASE("operator") {
    MPI_Op op;
    MPI_Op_create(abort_within, 1, &op);
    MPI_Allreduce(MPI_IN_PLACE, &rank, 1, MPI_INT, op, WORLD);
  }
  if (rank == 2) commit(fault);
  MPI_Barrier(WORLD);
  return MPI_Finalize();
}
