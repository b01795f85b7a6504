/* Reductions on the packed types that hold a long double, which Rust lacks. */
#include <mpi.h>
#include <string.h>

/* A real, a complex or a value with its index, by how much of it is there. */
union element {
  long double real;
  long double _Complex both;
  struct {
    long double value;
    int index;
  } located;
};

static union element combine(union element a, union element b, int is_complex, MPI_Op op) {
  if (is_complex) return (union element){.both = op == MPI_SUM ? a.both + b.both : a.both * b.both};
  if (op == MPI_SUM) return (union element){.real = a.real + b.real};
  if (op == MPI_PROD) return (union element){.real = a.real * b.real};
  int wins = op == MPI_MAX || op == MPI_MAXLOC ? a.real > b.real : a.real < b.real;
  return wins || (a.real == b.real && a.located.index < b.located.index) ? a : b;
}

__attribute__((visibility("default")))
void collsim_reduce_long_double(const char *left, char *right, size_t bytes, size_t size, MPI_Op op) {
  for (size_t at = 0; at < bytes; at += size) {
    union element a = {.both = 0}, b = {.both = 0};
    memcpy(&a, left + at, size);
    memcpy(&b, right + at, size);
    b = combine(a, b, size == sizeof a.both, op);
    memcpy(right + at, &b, size);
  }
}
