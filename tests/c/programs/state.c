/* All that a process has to itself. Barriers make the ranks take turns in between. */
#include "expect.h"
#include <errno.h>
#include <getopt.h>

#ifndef LENGTH
#define LENGTH 4
#endif

static int weight = 1, sums[LENGTH];
static __thread int per_thread = 5;

/* Each rank would get another result if the operator saw another's `weight`. */
static void add(void *left, void *right, int *count, MPI_Datatype *datatype) {
  int own_rank;
  MPI_Comm_rank(WORLD, &own_rank);
  for (int at = 0; at < *count; at++) ((int *)right)[at] += ((int *)left)[at] * (weight - own_rank);
}

static void globals(void) {
  MPI_Op op;
  MPI_Request request;
  weight += rank;
  per_thread += rank;
  sums[0] = sums[LENGTH - 1] = rank;
  MPI_Op_create(add, 1, &op);
  MPI_Iallreduce(MPI_IN_PLACE, sums + LENGTH - 1, 1, MPI_INT, op, WORLD, &request);
  MPI_Barrier(WORLD);
  for (int is_done = 0; !is_done;) MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
  MPI_Op_free(&op);
  EXPECT(sums[LENGTH - 1], 6);
  EXPECT(sums[0], rank);
  EXPECT(per_thread, 5 + rank);
}

static void library(void) {
  char words[32], number[8];
  snprintf(words, sizeof words, "first,%d", rank);
  snprintf(number, sizeof number, "%d", rank);
  setenv("COLLSIM_TEST_RANK", number, 1);
  strtok(words, ",");
  srand(rank + 1);
  int first = rand();
  srand(rank + 1);
  MPI_Barrier(WORLD);
  EXPECT(rand(), first);
  EXPECT(atoi(strtok(NULL, ",")), rank);
  EXPECT(atoi(getenv("COLLSIM_TEST_RANK")), rank);
}

/* The arguments are: operand -v --size=12 -n 3 */
static void options(int argc, char **argv) {
  const struct option names[] = {{"size", required_argument, NULL, 's'}, {0}};
  int seen[3] = {0}, found = 0;
  for (int letter; found < 3 && (letter = getopt_long(argc, argv, "vn:", names, NULL)) != -1; MPI_Barrier(WORLD))
    seen[found++] = letter + (optarg ? atoi(optarg) : 0);
  EXPECT(getopt_long(argc, argv, "vn:", names, NULL), -1);
  EXPECT_INTS(seen, 'v', 's' + 12, 'n' + 3);
  EXPECT(strcmp(argv[optind], "operand"), 0);
}

static void farewell(void) { printf("rank %d leaves with weight %d\n", rank, weight); }

int main(int argc, char **argv) {
  begin();
  atexit(farewell);
  globals();
  library();
  options(argc, argv);
  exit(end());
}
