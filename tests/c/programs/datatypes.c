#include "expect.h"
#include <stddef.h>

/* Sends one value of `type` out of 0, 1, 2, ..., and checks which ints arrive, and its extent in ints. */
#define PICKS(extent_in_ints, ...)                                                             \
  do {                                                                                         \
    int numbers[32], in[32], count;                                                            \
    MPI_Aint lower, extent;                                                                    \
    MPI_Status status;                                                                         \
    for (int at = 0; at < 32; at++) numbers[at] = at;                                          \
    MPI_Type_commit(&type);                                                                    \
    MPI_Sendrecv(numbers, 1, type, next, 0, in, 32, MPI_INT, previous, 0, WORLD, &status);     \
    MPI_Get_count(&status, MPI_INT, &count);                                                   \
    EXPECT(count, sizeof((int[]){__VA_ARGS__}) / sizeof(int));                                 \
    EXPECT_INTS(in, __VA_ARGS__);                                                              \
    MPI_Type_get_extent(type, &lower, &extent);                                                \
    EXPECT(extent / sizeof(int), extent_in_ints);                                              \
    MPI_Type_free(&type);                                                                      \
  } while (0)

static void constructors(void) {
  MPI_Datatype type;
  MPI_Type_vector(3, 2, 4, MPI_INT, &type);
  PICKS(10, 0, 1, 4, 5, 8, 9);
  MPI_Type_create_hvector(2, 1, 12, MPI_INT, &type);
  PICKS(4, 0, 3);
  MPI_Type_indexed(3, (int[]){2, 0, 1}, (int[]){5, 20, 1}, MPI_INT, &type);
  PICKS(6, 5, 6, 1);
  MPI_Type_create_hindexed_block(2, 2, (MPI_Aint[]){16, 0}, MPI_INT, &type);
  PICKS(6, 4, 5, 0, 1);
  MPI_Type_create_subarray(2, (int[]){3, 4}, (int[]){2, 2}, (int[]){1, 1}, MPI_ORDER_C, MPI_INT, &type);
  PICKS(12, 5, 6, 9, 10);
  MPI_Type_create_subarray(2, (int[]){3, 4}, (int[]){2, 2}, (int[]){1, 1}, MPI_ORDER_FORTRAN, MPI_INT, &type);
  PICKS(12, 4, 5, 7, 8);
  /* Of a 4 x 5 array on a 2 x 2 grid, process 2 has rows 2 and 3, and columns 0, 1 and 4. */
  MPI_Type_create_darray(4, 2, 2, (int[]){4, 5}, (int[]){MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC},
                         (int[]){MPI_DISTRIBUTE_DFLT_DARG, 2}, (int[]){2, 2}, MPI_ORDER_C, MPI_INT, &type);
  PICKS(20, 10, 11, 14, 15, 16, 19);
}

static void structs(void) {
  struct particle { double mass; char kind; } out[2] = {{1.5, 'a'}, {rank, 'b'}}, in[2];
  MPI_Datatype type;
  MPI_Aint offsets[] = {offsetof(struct particle, mass), offsetof(struct particle, kind)};
  MPI_Type_create_struct(2, (int[]){1, 1}, offsets, (MPI_Datatype[]){MPI_DOUBLE, MPI_CHAR}, &type);
  MPI_Type_commit(&type);
  char packed[64];
  int position = 0, count, envelope[4];
  MPI_Status status;
  MPI_Pack(out, 2, type, packed, sizeof packed, &position, WORLD);
  MPI_Sendrecv(packed, position, MPI_PACKED, next, 0, in, 2, type, previous, 0, WORLD, &status);
  EXPECT(in[1].mass, previous);
  EXPECT(in[1].kind, 'b');
  MPI_Get_elements(&status, type, &count);
  EXPECT(count, 4);
  position = 0;
  MPI_Unpack(packed, sizeof packed, &position, in + 1, 1, type, WORLD);
  EXPECT(in[1].mass, 1.5);
  MPI_Type_get_envelope(type, envelope, envelope + 1, envelope + 2, envelope + 3);
  EXPECT_INTS(envelope, 3, 2, 2);
  MPI_Type_free(&type);
}

/* MPI_BOTTOM is a null pointer, yet this is no skeleton's null buffer. */
static void absolute_addresses(void) {
  static int global;
  int local = global = rank;
  MPI_Aint addresses[2];
  MPI_Datatype type;
  MPI_Get_address(&global, addresses);
  MPI_Get_address(&local, addresses + 1);
  MPI_Type_create_hindexed(2, (int[]){1, 1}, addresses, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, 3, WORLD);
  EXPECT(global + *(volatile int *)&local, 6);
  MPI_Type_free(&type);
}

int main(void) {
  begin();
  constructors();
  structs();
  absolute_addresses();
  return end();
}
