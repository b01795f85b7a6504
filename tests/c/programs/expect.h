/* For programs that run on 4 ranks, under collsim and under a real MPI. Each value is printed, so
 * that the two can be compared, and is checked against one worked out by hand. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define EXPECT(actual, expected) expect(__LINE__, (double)(actual), (double)(expected))
#define EXPECT_INTS(actual, ...)                                            \
  do {                                                                      \
    const int expected[] = {__VA_ARGS__};                                   \
    for (size_t at = 0; at < sizeof expected / sizeof *expected; at++)      \
      EXPECT((actual)[at], expected[at]);                                   \
  } while (0)

static int rank, next, previous, mistakes;

static void expect(int line, double actual, double expected) {
  printf("rank %d line %d: %.17g\n", rank, line, actual);
  fflush(stdout);
  if (actual == expected) return;
  fprintf(stderr, "rank %d line %d: %.17g should be %.17g\n", rank, line, actual, expected);
  mistakes++;
}

static void begin(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  next = (rank + 1) % 4;
  previous = (rank + 3) % 4;
}

static int end(void) {
  MPI_Finalize();
  return mistakes > 0;
}
