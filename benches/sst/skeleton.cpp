// The benchmark's workloads for SST/macro, with null buffers and the schedules that collsim runs.
//
//   skeleton recursive-doubling|rabenseifner|pairwise|halo BYTES REPEATS
//
// The rank count must be a power of two, and for halo a cube.
#define sstmac_app_name skeleton
#include <mpi.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

// All ranks share these, so finding the slowest takes no messages.
static double slowest = 0;
static int finished = 0;

static void exchange(int peer, int bytes) {
  MPI_Sendrecv(nullptr, bytes, MPI_BYTE, peer, 0, nullptr, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
}

static void halo(int rank, int size, int bytes) {
  int side = 1;
  while (side * side * side < size) side++;
  MPI_Request requests[12];
  for (int face = 0, stride = 1; face < 6; stride *= face++ % 2 ? side : 1) {
    int at = rank / stride % side;
    int peer = rank + ((at + (face % 2 ? 1 : side - 1)) % side - at) * stride;
    MPI_Irecv(nullptr, bytes, MPI_BYTE, peer, face ^ 1, MPI_COMM_WORLD, &requests[face]);
    MPI_Isend(nullptr, bytes, MPI_BYTE, peer, face, MPI_COMM_WORLD, &requests[6 + face]);
  }
  MPI_Waitall(12, requests, MPI_STATUSES_IGNORE);
}

static void perform(const char *schedule, int rank, int size, int bytes) {
  if (!strcmp(schedule, "recursive-doubling")) {
    for (int distance = 1; distance < size; distance *= 2) exchange(rank ^ distance, bytes);
  } else if (!strcmp(schedule, "rabenseifner")) {
    // This is the only allreduce that SST/macro has.
    MPI_Allreduce(nullptr, nullptr, bytes / 4, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  } else if (!strcmp(schedule, "pairwise")) {
    for (int step = 1; step < size; step++) exchange(rank ^ step, bytes);
  } else {
    halo(rank, size, bytes);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double start = MPI_Wtime();
  for (int left = atoi(argv[3]); left > 0; left--) perform(argv[1], rank, size, atoi(argv[2]));
  double elapsed = MPI_Wtime() - start;
  if (elapsed > slowest) slowest = elapsed;
  if (++finished == size) printf("time_us=%.3f\n", slowest * 1e6);
  MPI_Finalize();
  return 0;
}
