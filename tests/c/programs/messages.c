#include "expect.h"

static int count_of(const MPI_Status *status) {
  int count;
  MPI_Get_count(status, MPI_INT, &count);
  return count;
}

static void blocking(void) {
  int out[2] = {rank, 7}, in[3] = {-1, -1, -1};
  MPI_Status status;
  MPI_Sendrecv(out, 2, MPI_INT, next, 5, in, 3, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
  EXPECT_INTS(in, previous, 7, -1);
  EXPECT(status.MPI_SOURCE, previous);
  EXPECT(status.MPI_TAG, 5);
  EXPECT(count_of(&status), 2);
  MPI_Barrier(WORLD);
  MPI_Sendrecv_replace(out, 1, MPI_INT, previous, 0, next, 0, WORLD, MPI_STATUS_IGNORE);
  EXPECT(out[0], next);
  MPI_Sendrecv(NULL, 0, MPI_DATATYPE_NULL, next, 8, NULL, 0, MPI_DATATYPE_NULL, previous, 8, WORLD, &status);
  EXPECT(status.MPI_TAG, 8);
  MPI_Recv(in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
  EXPECT(status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG && !count_of(&status), 1);
}

static void buffered_and_probed(void) {
  static char room[2 * (sizeof(int) + MPI_BSEND_OVERHEAD)];
  int in = -1, flag = 0, size, ten = 10 * rank;
  MPI_Status status;
  MPI_Message message;
  MPI_Buffer_attach(room, sizeof room);
  MPI_Bsend(&rank, 1, MPI_INT, next, 1, WORLD);
  MPI_Bsend(&ten, 1, MPI_INT, next, 1, WORLD);
  while (!flag) MPI_Iprobe(MPI_ANY_SOURCE, 1, WORLD, &flag, &status);
  EXPECT(status.MPI_SOURCE, previous);
  MPI_Mprobe(previous, 1, WORLD, &message, &status);
  MPI_Recv(&in, 1, MPI_INT, previous, 1, WORLD, &status);
  EXPECT(in, 10 * previous);
  message = PMPI_Message_f2c(MPI_Message_c2f(message));
  MPI_Mrecv(&in, 1, MPI_INT, &message, &status);
  EXPECT(in, previous);
  void *detached;
  MPI_Buffer_detach(&detached, &size);
  EXPECT(detached == room && size == sizeof room, 1);
}

static void completion(void) {
  static int in;
  int out, index, flag = 0, done, indices[3];
  MPI_Request requests[3] = {MPI_REQUEST_NULL};
  MPI_Recv_init(&in, 1, MPI_INT, previous, 2, WORLD, &requests[1]);
  MPI_Ssend_init(&out, 1, MPI_INT, next, 2, WORLD, &requests[2]);
  for (int round = 0; round < 5; round++) {
    out = 100 * round + rank;
    MPI_Startall(2, requests + 1);
    if (round == 0) MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    while (round == 1 && !flag) MPI_Testall(3, requests, &flag, MPI_STATUSES_IGNORE);
    for (index = 0; round == 2 && index != MPI_UNDEFINED;) MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);
    for (done = 0; round == 3 && done != MPI_UNDEFINED;) MPI_Waitsome(3, requests, &done, indices, MPI_STATUSES_IGNORE);
    for (done = 0; round == 4 && done != MPI_UNDEFINED;) MPI_Testsome(3, requests, &done, indices, MPI_STATUSES_IGNORE);
    EXPECT(in, 100 * round + previous);
  }
  MPI_Testany(3, requests, &index, &flag, MPI_STATUS_IGNORE);
  EXPECT(flag && index == MPI_UNDEFINED, 1);
  MPI_Request_free(&requests[1]);
  MPI_Request_free(&requests[2]);
}

static void cancelled_and_freed(void) {
  static int in = -1;
  int flag;
  MPI_Request request;
  MPI_Status status;
  MPI_Irecv(&in, 1, MPI_INT, MPI_ANY_SOURCE, 3, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &flag);
  EXPECT(flag, 1);

  MPI_Irecv(&in, 1, MPI_INT, previous, 4, WORLD, &request);
  MPI_Request_free(&request);
  MPI_Ssend(&rank, 1, MPI_INT, next, 4, WORLD);
  MPI_Barrier(WORLD);
  EXPECT(in, previous);
}

static void returned_errors(void) {
  int pair[2] = {0, 0}, class;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Error_class(MPI_Send(pair, 1, MPI_INT, 4, 0, WORLD), &class);
  EXPECT(class == MPI_ERR_RANK, 1);
  MPI_Error_class(MPI_Sendrecv(pair, 2, MPI_INT, next, 6, &class, 1, MPI_INT, previous, 6, WORLD, MPI_STATUS_IGNORE), &class);
  EXPECT(class == MPI_ERR_TRUNCATE, 1);
}

int main(void) {
  begin();
  blocking();
  buffered_and_probed();
  completion();
  cancelled_and_freed();
  returned_errors();
  return end();
}
