/* Writes down every message that an MPI library hands to UCX. */
#ifndef SPY_H
#define SPY_H

#include <stdio.h>

/* The next message goes to `peer`: remember its endpoint. */
void spy_expect(int peer);

/* From now on append " peer:bytes" to `log` for each message, or stop if it is NULL. */
void spy_record(FILE *log);

#endif
