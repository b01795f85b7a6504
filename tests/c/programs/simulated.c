/* What only a simulator does. The first argument names the case. */
#include <collsim.h>
#include <errno.h>
#include <mpi.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define CASE(name) if (!strcmp(argv[1], name))

static int rank, size;

static void report(void) {
  if (rank == 0) printf("%.3f us\n", 1e6 * MPI_Wtime());
}

static void clocks(void) {
  struct timeval before, after;
  time_t start = time(NULL);
  gettimeofday(&before, NULL);
  sleep(100);
  usleep(20);
  nanosleep(&(struct timespec){0, 3000}, NULL);
  select(0, NULL, NULL, NULL, &(struct timeval){20, 500});
  poll(NULL, 0, 3006);
  collsim_compute(4e-6);
  gettimeofday(&after, NULL);
  if (rank == 0) printf("%ld s %ld us\n", (long)(time(NULL) - start), (long)(after.tv_usec - before.tv_usec));
}

/* Rank 1 sends rank 0 a kilobyte, which it polls for. */
static void poll_for_message(void) {
  MPI_Request request;
  if (rank == 1) MPI_Send(NULL, 1000, MPI_BYTE, 0, 0, WORLD);
  if (rank != 0) return;
  MPI_Irecv(NULL, 1000, MPI_BYTE, 1, 0, WORLD, &request);
  for (int is_done = 0; !is_done;) MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
  report();
}

static void gather_unevenly(void *buffer) {
  int counts[] = {1000, 2000, 3000, 4000}, offsets[] = {0, 1000, 3000, 6000};
  MPI_Gatherv(buffer, counts[rank], MPI_BYTE, buffer, counts, offsets, MPI_BYTE, 0, WORLD);
}

static void broadcast_rank(void) {
  int value = rank;
  MPI_Bcast(&value, 1, MPI_INT, 1, WORLD);
  if (rank == 0) printf("%d\n", value);
}

static void print_in_pieces(void) {
  printf("rank %d", rank);
  errno = rank;
  MPI_Barrier(WORLD);
  int error = errno;
  printf(" errno %d", error);
  MPI_Barrier(WORLD);
  printf(" input %d\n", getchar());
}

static void burn_cpu(void) {
  for (volatile int round = 0; round < 1000000; round++) continue;
}

static void sum_ranks(void) {
  long mine = rank, sum;
  MPI_Allreduce(&mine, &sum, 1, MPI_LONG, MPI_SUM, WORLD);
  if (rank == size - 1) printf("%ld\n", sum);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  CASE("clocks") clocks();
  CASE("spin") {
    while (MPI_Wtime() < 0.01) continue;
    report();
  }
  CASE("timers") {
    for (int reading = 0; reading < 20; reading++) MPI_Wtime();
    report();
  }
  CASE("poll") poll_for_message();
  CASE("null") gather_unevenly(NULL);
  CASE("unbacked") gather_unevenly(collsim_buffer((size_t)1 << 39));
  CASE("payload") broadcast_rank();
  CASE("pieces") print_in_pieces();
  CASE("host") {
    char name[16];
    gethostname(name, sizeof name);
    printf("%s", name);
  }
  CASE("burn") burn_cpu();
  CASE("sum") sum_ranks();
  CASE("echo") for (int at = 2; rank == 0 && at < argc; at++) printf("[%s]", argv[at]);
  return MPI_Finalize();
}
