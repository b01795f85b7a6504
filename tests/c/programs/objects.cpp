// Constructors, exceptions and streams, which each rank has to itself.
#include "expect.h"
#include <iostream>
#include <stdexcept>
#include <vector>

struct Log {
  std::vector<int> entries{42};
  ~Log() { std::cout << "rank " << rank << " logged " << entries.size() << std::endl; }
} journal;

int main() {
  begin();
  journal.entries.resize(rank + 1);
  if (rank == 0) std::cout << std::hex;
  try {
    try {
      throw std::runtime_error(std::to_string(rank));
    } catch (...) {
      MPI_Barrier(WORLD);
      throw;
    }
  } catch (const std::exception &error) {
    EXPECT(atoi(error.what()), rank);
  }
  EXPECT(journal.entries[0], 42);
  EXPECT(journal.entries.size(), rank + 1);
  EXPECT((std::cout.flags() & std::ios::hex) != 0, rank == 0);
  return end();
}
