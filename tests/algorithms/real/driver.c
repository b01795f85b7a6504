/* Usage: driver DIRECTORY. Runs the script DIRECTORY/script and writes DIRECTORY/RANK, with one line
 * per call that lists the messages which this rank sent.
 *
 * A script has three kinds of line:
 *   set VARIABLE VALUE     writes one of the library's control variables
 *   ranks N                makes a communicator of the first N ranks, for the calls that follow;
 *                          N never rises, and Open MPI reads its variables here
 *   OP ROOT ELEMENT REDUCTION IN_PLACE NONBLOCKING N COUNT...
 * The N counts repeat as needed: one for all ranks, one per rank, or one per sender and receiver. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "spy.h"

enum { MAX_RANKS = 64 };

struct layout {
    int counts[MAX_RANKS], offsets[MAX_RANKS], byte_offsets[MAX_RANKS];
    size_t bytes;
};

struct call {
    int root, element, reduction, in_place, nonblocking;
    struct layout per_rank, sent, received;
};

static int rank, ranks;
static MPI_Op reductions[3];

static void require(int condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "driver: failed at %s\n", what);
    exit(1);
}

static void ignore_values(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)count, (void)type;
}

static void lay_out(struct layout *layout, const int *counts, int n, int first, int stride, int element)
{
    int offset = 0;
    for (int i = 0; i < ranks; i++) {
        layout->counts[i] = counts[(first + i * stride) % n];
        layout->offsets[i] = offset;
        layout->byte_offsets[i] = offset * element;
        offset += layout->counts[i];
    }
    layout->bytes = (size_t)offset * element;
}

static void read_call(FILE *script, struct call *call)
{
    static int counts[MAX_RANKS * MAX_RANKS];
    int n = 0;
    int fields = fscanf(script, "%d %d %d %d %d %d", &call->root, &call->element, &call->reduction,
                        &call->in_place, &call->nonblocking, &n);
    require(fields == 6 && n > 0 && n <= ranks * ranks, "a call");
    for (int i = 0; i < n; i++)
        require(fscanf(script, "%d", &counts[i]) == 1, "a count");
    lay_out(&call->per_rank, counts, n, 0, 1, call->element);
    lay_out(&call->sent, counts, n, rank * ranks, 1, call->element);
    lay_out(&call->received, counts, n, rank, ranks, call->element);
}

#define CASE(name, blocking, immediate, ...)  \
    if (strcmp(op, name) == 0) {              \
        if (call->nonblocking)                \
            immediate(__VA_ARGS__, &request); \
        else                                  \
            blocking(__VA_ARGS__);            \
        return request;                       \
    }

static MPI_Request start(const char *op, const struct call *call, MPI_Comm comm, void *input, void *out)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Datatype type = call->element == 1 ? MPI_UINT8_T : MPI_INT32_T, types[MAX_RANKS];
    for (int i = 0; i < MAX_RANKS; i++)
        types[i] = type;
    MPI_Op reduction = reductions[call->reduction];
    const struct layout *each = &call->per_rank, *to = &call->sent, *from = &call->received;
    int root = call->root, n = each->counts[rank];
    const void *in = call->in_place ? MPI_IN_PLACE : input;
    const void *rooted_in = rank == root ? in : input;
    void *rooted_out = rank == root && call->in_place ? MPI_IN_PLACE : out;

    CASE("barrier", MPI_Barrier, MPI_Ibarrier, comm)
    CASE("bcast", MPI_Bcast, MPI_Ibcast, out, n, type, root, comm)
    CASE("reduce", MPI_Reduce, MPI_Ireduce, rooted_in, out, n, type, reduction, root, comm)
    CASE("allreduce", MPI_Allreduce, MPI_Iallreduce, in, out, n, type, reduction, comm)
    CASE("scan", MPI_Scan, MPI_Iscan, in, out, n, type, reduction, comm)
    CASE("exscan", MPI_Exscan, MPI_Iexscan, in, out, n, type, reduction, comm)
    CASE("gather", MPI_Gather, MPI_Igather, rooted_in, n, type, out, n, type, root, comm)
    CASE("gatherv", MPI_Gatherv, MPI_Igatherv, rooted_in, n, type, out, each->counts, each->offsets, type, root, comm)
    CASE("scatter", MPI_Scatter, MPI_Iscatter, input, n, type, rooted_out, n, type, root, comm)
    CASE("scatterv", MPI_Scatterv, MPI_Iscatterv, input, each->counts, each->offsets, type, rooted_out, n, type, root,
         comm)
    CASE("allgather", MPI_Allgather, MPI_Iallgather, in, n, type, out, n, type, comm)
    CASE("allgatherv", MPI_Allgatherv, MPI_Iallgatherv, in, n, type, out, each->counts, each->offsets, type, comm)
    CASE("alltoall", MPI_Alltoall, MPI_Ialltoall, in, n, type, out, n, type, comm)
    CASE("alltoallv", MPI_Alltoallv, MPI_Ialltoallv, in, to->counts, to->offsets, type, out, from->counts,
         from->offsets, type, comm)
    CASE("alltoallw", MPI_Alltoallw, MPI_Ialltoallw, in, to->counts, to->byte_offsets, types, out, from->counts,
         from->byte_offsets, types, comm)
    CASE("reduce_scatter", MPI_Reduce_scatter, MPI_Ireduce_scatter, in, out, each->counts, type, reduction, comm)
    CASE("reduce_scatter_block", MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, in, out, n, type, reduction, comm)
    require(0, op);
    return request;
}

static void run_call(const char *op, FILE *script, MPI_Comm comm, FILE *log)
{
    /* Only grown, never cleared: the values do not matter, and fresh pages are slow. */
    static char *buffers;
    static size_t capacity;
    struct call call;
    read_call(script, &call);
    size_t bytes = 64 + call.per_rank.bytes + call.sent.bytes + call.received.bytes;
    if (bytes > capacity) {
        free(buffers);
        capacity = bytes;
        buffers = calloc(2, capacity);
        require(buffers != NULL, "allocation");
    }
    spy_record(log);
    MPI_Request request = start(op, &call, comm, buffers, buffers + capacity / 8 * 8);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    spy_record(NULL);
    fputc('\n', log);
}

static void set_variable(FILE *script)
{
    char name[128];
    int value, index, count;
    MPI_T_cvar_handle handle;
    require(fscanf(script, "%127s %d", name, &value) == 2, "a setting");
    require(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS, name);
    require(MPI_T_cvar_handle_alloc(index, NULL, &handle, &count) == MPI_SUCCESS, name);
    require(MPI_T_cvar_write(handle, &value) == MPI_SUCCESS, name);
    MPI_T_cvar_handle_free(&handle);
}

static void meet_every_peer(void)
{
    for (int step = 0; step < ranks; step++) {
        int to = (rank + step) % ranks, from = (rank - step + ranks) % ranks;
        MPI_Request request;
        spy_expect(to);
        MPI_Isend(NULL, 0, MPI_BYTE, to, 0, MPI_COMM_WORLD, &request);
        spy_expect(-1);
        MPI_Recv(NULL, 0, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

/* Only its members take part, so the others need not wait. */
static MPI_Comm first_ranks(void)
{
    MPI_Group world, first;
    MPI_Comm comm;
    int range[1][3] = {{0, ranks - 1, 1}};
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_range_incl(world, 1, range, &first);
    MPI_Comm_create_group(MPI_COMM_WORLD, first, 0, &comm);
    MPI_Group_free(&first);
    MPI_Group_free(&world);
    return comm;
}

static void run_script(FILE *script, FILE *log)
{
    MPI_Comm comm = MPI_COMM_NULL;
    char op[32];
    while (rank < ranks && fscanf(script, "%31s", op) == 1) {
        if (strcmp(op, "set") == 0) {
            set_variable(script);
        } else if (strcmp(op, "ranks") == 0) {
            require(fscanf(script, "%d", &ranks) == 1, "a number of ranks");
            if (comm != MPI_COMM_NULL)
                MPI_Comm_free(&comm);
            if (rank < ranks)
                comm = first_ranks();
        } else {
            run_call(op, script, comm, log);
        }
    }
    if (comm != MPI_COMM_NULL)
        MPI_Comm_free(&comm);
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init(&argc, &argv);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    require(argc == 2 && ranks <= MAX_RANKS, "the arguments");
    reductions[0] = MPI_SUM;
    MPI_Op_create(ignore_values, 1, &reductions[1]);
    MPI_Op_create(ignore_values, 0, &reductions[2]);

    char path[4096];
    snprintf(path, sizeof path, "%s/script", argv[1]);
    FILE *script = fopen(path, "r");
    snprintf(path, sizeof path, "%s/%d", argv[1], rank);
    FILE *log = fopen(path, "w");
    require(script && log, path);
    meet_every_peer();
    run_script(script, log);
    fclose(script);
    fclose(log);

    MPI_Op_free(&reductions[1]);
    MPI_Op_free(&reductions[2]);
    MPI_T_finalize();
    return MPI_Finalize();
}
