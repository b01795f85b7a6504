#include "expect.h"

static const int COUNTS[] = {1, 0, 2, 1}, OFFSETS[] = {4, 0, 1, 0};
static int out[16], in[16];
static MPI_Request request;
/* An int, then a gap as wide. */
static MPI_Datatype spaced;

static void reset(void) {
  for (int at = 0; at < 16; at++) out[at] = 10 * rank + at, in[at] = -1;
}

/* Runs a collective blocking, then non-blocking, and checks `in` each time. */
#define BOTH(name, Iname, arguments, ...)         \
  for (int waits = 0; waits < 2; waits++) {       \
    reset();                                      \
    if (waits) Iname(EXPAND arguments, &request); \
    else name arguments;                          \
    if (waits) MPI_Wait(&request, MPI_STATUS_IGNORE); \
    __VA_ARGS__;                                  \
  }
#define EXPAND(...) __VA_ARGS__

static void moving(void) {
  BOTH(MPI_Bcast, MPI_Ibcast, (rank == 2 ? out : in, 2, rank == 2 ? MPI_INT : spaced, 2, WORLD),
       if (rank != 2) EXPECT_INTS(in, 20, -1, 21, -1))
  BOTH(MPI_Gather, MPI_Igather, (out, 1, MPI_INT, in, 1, spaced, 1, WORLD),
       if (rank == 1) EXPECT_INTS(in, 0, -1, 10, -1, 20, -1, 30))
  BOTH(MPI_Gatherv, MPI_Igatherv, (out, COUNTS[rank], spaced, in, COUNTS, OFFSETS, MPI_INT, 3, WORLD),
       if (rank == 3) EXPECT_INTS(in, 30, 20, 22, -1, 0))
  BOTH(MPI_Scatter, MPI_Iscatter, (out, 2, spaced, in, 2, MPI_INT, 1, WORLD),
       EXPECT_INTS(in, 10 + 4 * rank, 12 + 4 * rank, -1))
  BOTH(MPI_Scatterv, MPI_Iscatterv, (out, COUNTS, OFFSETS, spaced, in, COUNTS[rank], MPI_INT, 2, WORLD),
       EXPECT(in[0], rank == 1 ? -1 : 20 + 2 * OFFSETS[rank]))
  BOTH(MPI_Allgather, MPI_Iallgather, (out, 1, MPI_INT, in, 1, spaced, WORLD), EXPECT_INTS(in, 0, -1, 10, -1, 20, -1, 30))
  BOTH(MPI_Allgatherv, MPI_Iallgatherv, (out, COUNTS[rank], MPI_INT, in, COUNTS, OFFSETS, MPI_INT, WORLD),
       EXPECT_INTS(in, 30, 20, 21, -1, 0))
  BOTH(MPI_Alltoall, MPI_Ialltoall, (out, 1, spaced, in, 1, MPI_INT, WORLD),
       EXPECT_INTS(in, 2 * rank, 10 + 2 * rank, 20 + 2 * rank, 30 + 2 * rank))

  const int ones[] = {1, 1, 1, 1}, backwards[] = {3, 2, 1, 0}, bytes[] = {0, 4, 8, 12};
  const MPI_Datatype types[] = {MPI_INT, spaced, MPI_INT, spaced};
  BOTH(MPI_Alltoallv, MPI_Ialltoallv, (out, ones, backwards, spaced, in, ones, backwards, MPI_INT, WORLD),
       EXPECT_INTS(in, 36 - 2 * rank, 26 - 2 * rank, 16 - 2 * rank, 6 - 2 * rank))
  BOTH(MPI_Alltoallw, MPI_Ialltoallw, (out, ones, bytes, types, in, ones, bytes, types, WORLD),
       EXPECT_INTS(in, rank, 10 + rank, 20 + rank, 30 + rank))
}

static void in_place(void) {
  BOTH(MPI_Allgather, MPI_Iallgather, (MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, 1, spaced, WORLD),
       EXPECT_INTS(out, 0, 10 * rank + 1, 12, 10 * rank + 3, 24))
  BOTH(MPI_Alltoall, MPI_Ialltoall, (MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, 1, MPI_INT, WORLD),
       EXPECT_INTS(out, rank, 10 + rank, 20 + rank, 30 + rank))
  BOTH(MPI_Scatter, MPI_Iscatter, (out, 1, MPI_INT, rank ? in : MPI_IN_PLACE, 1, MPI_INT, 0, WORLD), EXPECT(in[0], rank ? rank : -1))
  BOTH(MPI_Reduce, MPI_Ireduce, (rank == 3 ? MPI_IN_PLACE : out, out, 2, MPI_INT, MPI_SUM, 3, WORLD),
       if (rank == 3) EXPECT_INTS(out, 60, 64, 32))
  BOTH(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, (MPI_IN_PLACE, out, 2, MPI_INT, MPI_SUM, WORLD),
       EXPECT_INTS(out, 60 + 8 * rank, 64 + 8 * rank))
}

/* Writes two-digit numbers side by side, so the result shows the order. */
static void join(void *left, void *right, int *count, MPI_Datatype *datatype) {
  for (int at = 0; *datatype == spaced && at < 2 * *count; at += 2) {
    int *result = (int *)right + at, shift = 100;
    while (shift <= *result) shift *= 100;
    *result += ((int *)left)[at] * shift;
  }
}

static void reducing(void) {
  MPI_Op op;
  MPI_Op_create(join, 0, &op);
  BOTH(MPI_Allreduce, MPI_Iallreduce, (out + 1, in, 2, spaced, op, WORLD), EXPECT_INTS(in, 1112131, -1, 3132333, -1))
  MPI_Op_free(&op);
  BOTH(MPI_Scan, MPI_Iscan, (out, in, 1, MPI_INT, MPI_SUM, WORLD), EXPECT(in[0], 5 * rank * (rank + 1)))
  BOTH(MPI_Exscan, MPI_Iexscan, (out, in, 1, MPI_INT, MPI_MAX, WORLD), if (rank) EXPECT(in[0], 10 * previous))
  BOTH(MPI_Reduce_scatter, MPI_Ireduce_scatter, (out, in, COUNTS, MPI_INT, MPI_MIN, WORLD), EXPECT(in[0], rank == 1 ? -1 : rank - (rank == 2)))
}

#define REDUCED(type, value, datatype, op, part, expected)     \
  do {                                                         \
    type mine = value, all;                                    \
    MPI_Allreduce(&mine, &all, 1, datatype, op, WORLD);        \
    EXPECT(part, expected);                                    \
  } while (0)

static void operators(void) {
  REDUCED(signed char, 1 - rank, MPI_SIGNED_CHAR, MPI_MIN, all, -2);
  REDUCED(unsigned short, 3 << rank, MPI_UNSIGNED_SHORT, MPI_BXOR, all, 17);
  REDUCED(long, 2 + rank, MPI_LONG, MPI_LAND, all, 1);
  REDUCED(int, 2 * rank, MPI_INT, MPI_LXOR, all, 1);
  REDUCED(_Bool, rank == 2, MPI_C_BOOL, MPI_LOR, all, 1);
  REDUCED(float, 0.5f + rank, MPI_FLOAT, MPI_PROD, all, 6.5625);
  REDUCED(long double, 0.25L * rank, MPI_LONG_DOUBLE, MPI_SUM, all, 1.5);
  /* (1 + i) to the fourth is -4. */
  REDUCED(double _Complex, 1 + 1.0i, MPI_C_DOUBLE_COMPLEX, MPI_PROD, __real__ all, -4);
  REDUCED(long double _Complex, 1 + 1.0i, MPI_C_LONG_DOUBLE_COMPLEX, MPI_PROD, __real__ all, -4);
  typedef struct { short value; int index; } short_int;
  typedef struct { double value; int index; } double_int;
  typedef struct { long double value; int index; } long_double_int;
  REDUCED(short_int, ((short_int){rank % 2, rank}), MPI_SHORT_INT, MPI_MAXLOC, all.index, 1);
  REDUCED(double_int, ((double_int){-rank / 2, rank}), MPI_DOUBLE_INT, MPI_MINLOC, all.index, 2);
  REDUCED(long_double_int, ((long_double_int){rank / 2, rank}), MPI_LONG_DOUBLE_INT, MPI_MAXLOC, all.index, 2);
}

/* Ranks need not start them in the same order. */
static void persistent(void) {
  MPI_Request both[2];
  MPI_Allreduce_init(out, in, 1, MPI_INT, MPI_SUM, WORLD, MPI_INFO_NULL, &both[0]);
  MPI_Barrier_init(WORLD, MPI_INFO_NULL, &both[1]);
  for (out[0] = 1; out[0] < 3; out[0]++) {
    MPI_Start(&both[rank % 2]);
    MPI_Start(&both[1 - rank % 2]);
    MPI_Waitall(2, both, MPI_STATUSES_IGNORE);
    EXPECT(in[0], 4 * out[0]);
  }
  MPI_Request_free(&both[0]);
  MPI_Request_free(&both[1]);
}

int main(void) {
  begin();
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
  MPI_Type_commit(&spaced);
  moving();
  in_place();
  reducing();
  operators();
  persistent();
  MPI_Type_free(&spaced);
  return end();
}
