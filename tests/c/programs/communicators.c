#include "expect.h"

static int rank_in(MPI_Comm comm) {
  int result = -1;
  if (comm != MPI_COMM_NULL) MPI_Comm_rank(comm, &result);
  return result;
}

static void groups(void) {
  MPI_Group world, odd, rest, both;
  MPI_Comm comm;
  int ranks[4], result;
  MPI_Comm_group(WORLD, &world);
  MPI_Group_range_incl(world, 1, (int[][3]){{3, 0, -2}}, &odd);
  MPI_Group_difference(world, odd, &rest);
  MPI_Group_union(odd, rest, &both);
  MPI_Group_translate_ranks(both, 4, (int[]){0, 1, 2, 3}, world, ranks);
  EXPECT_INTS(ranks, 3, 1, 0, 2);
  MPI_Group_compare(both, world, &result);
  EXPECT(result == MPI_SIMILAR, 1);
  MPI_Comm_create(WORLD, odd, &comm);
  EXPECT(rank_in(comm), rank % 2 ? rank == 1 : -1);
  MPI_Comm_create_group(WORLD, rank % 2 ? odd : rest, 0, &comm);
  MPI_Allreduce(&rank, &result, 1, MPI_INT, MPI_SUM, comm);
  EXPECT(result, rank % 2 ? 4 : 2);
}

static void intercommunicators(void) {
  MPI_Comm side, bridge, merged;
  MPI_Status status;
  int in;
  MPI_Comm_split(WORLD, rank / 2, -rank, &side);
  MPI_Intercomm_create(side, 0, WORLD, rank < 2 ? 3 : 1, 9, &bridge);
  MPI_Sendrecv(&rank, 1, MPI_INT, rank_in(bridge), 0, &in, 1, MPI_INT, MPI_ANY_SOURCE, 0, bridge, &status);
  EXPECT(in, rank ^ 2);
  EXPECT(status.MPI_SOURCE, 1 - rank % 2);
  MPI_Intercomm_merge(bridge, rank < 2, &merged);
  EXPECT(rank_in(merged), 3 - rank);
}

static int deleted;

static int count_deletion(MPI_Comm comm, int key, void *value, void *state) {
  deleted += *(int *)value;
  return MPI_SUCCESS;
}

static void attributes(void) {
  MPI_Comm copy;
  MPI_Request request;
  int key, flag, *value;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, count_deletion, &key, NULL);
  MPI_Comm_set_attr(WORLD, key, &next);
  MPI_Comm_idup(WORLD, &copy, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_get_attr(copy, key, &value, &flag);
  EXPECT(flag && value == &next, 1);
  MPI_Comm_compare(WORLD, copy, &flag);
  EXPECT(flag == MPI_CONGRUENT, 1);
  MPI_Comm_free(&copy);
  EXPECT(deleted, next);
}

static void grids(void) {
  int lengths[3] = {0}, in[4] = {-1, -1, -1, -1}, source, destination;
  MPI_Dims_create(360, 3, lengths);
  EXPECT_INTS(lengths, 10, 6, 6);

  /* The rows 0 1 and 2 3 have ends, and the columns wrap around. */
  MPI_Comm grid, row;
  MPI_Cart_create(WORLD, 2, (int[]){2, 2}, (int[]){1, 0}, 0, &grid);
  MPI_Cart_shift(grid, 1, 1, &source, &destination);
  EXPECT(rank % 2 ? source : destination, rank ^ 1);
  EXPECT((rank % 2 ? destination : source) == MPI_PROC_NULL, 1);
  MPI_Cart_sub(grid, (int[]){0, 1}, &row);
  EXPECT(rank_in(row), rank % 2);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, in, 1, MPI_INT, grid);
  EXPECT_INTS(in, rank ^ 2, rank ^ 2, rank % 2 ? rank - 1 : -1, rank % 2 ? -1 : rank + 1);
}

static void whole_graphs(void) {
  /* A star around rank 0, which leaves rank 3 out. */
  MPI_Comm star;
  int in[2] = {-1, -1}, count;
  MPI_Graph_create(WORLD, 3, (int[]){2, 3, 4}, (int[]){2, 1, 0, 0}, 0, &star);
  EXPECT(rank_in(star), rank < 3 ? rank : -1);
  if (rank == 3) return;
  MPI_Graph_neighbors_count(star, rank, &count);
  EXPECT(count, rank ? 1 : 2);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, in, 1, MPI_INT, star);
  EXPECT_INTS(in, rank ? 0 : 2, rank ? -1 : 1);
}

static void distributed_graphs(void) {
  /* Rank 0 alone describes a ring. */
  MPI_Comm ring;
  MPI_Request request;
  int in = -1;
  MPI_Dist_graph_create(WORLD, rank ? 0 : 4, (int[]){0, 1, 2, 3}, (int[]){1, 1, 1, 1}, (int[]){1, 2, 3, 0},
                        (int[]){1, 1, 1, 1}, MPI_INFO_NULL, 0, &ring);
  MPI_Ineighbor_alltoall(&rank, 1, MPI_INT, &in, 1, MPI_INT, ring, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT(in, previous);
}

int main(void) {
  begin();
  groups();
  intercommunicators();
  attributes();
  grids();
  whole_graphs();
  distributed_graphs();
  return end();
}
