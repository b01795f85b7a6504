/* These definitions are linked into the program, so the MPI library calls them in place of UCX's. */
#define _GNU_SOURCE
#include "spy.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>
#include <ucp/api/ucp.h>

#define REAL(name) ((__typeof__(&name))real_function(#name))

enum { MAX_PEERS = 256, MAX_TYPES = 4096 };

/* A derived datatype, which UCX knows only by its packing functions. */
struct derived_type {
    ucp_datatype_t handle;
    ucp_generic_dt_ops_t ops;
    void *context;
};

static ucp_ep_h endpoints[MAX_PEERS];
static struct derived_type types[MAX_TYPES];
static int type_count;
static int expected_peer = -1;
static FILE *message_log;

void spy_expect(int peer) { expected_peer = peer; }

void spy_record(FILE *log) { message_log = log; }

static void *real_function(const char *name) { return dlsym(RTLD_NEXT, name); }

static struct derived_type *find_type(ucp_datatype_t handle)
{
    for (int i = 0; i < type_count; i++)
        if (types[i].handle == handle)
            return &types[i];
    return NULL;
}

static size_t message_bytes(const void *buffer, size_t count, ucp_datatype_t datatype)
{
    if ((datatype & UCP_DATATYPE_CLASS_MASK) == UCP_DATATYPE_CONTIG)
        return count * (datatype >> UCP_DATATYPE_SHIFT);
    const struct derived_type *type = find_type(datatype);
    /* The packing state is leaked: finishing it would make MPICH release the datatype. */
    return type->ops.packed_size(type->ops.start_pack(type->context, buffer, count));
}

static void note(ucp_ep_h endpoint, const void *buffer, size_t count, ucp_datatype_t datatype)
{
    if (expected_peer >= 0 && expected_peer < MAX_PEERS)
        endpoints[expected_peer] = endpoint;
    expected_peer = -1;
    if (!message_log)
        return;
    int peer = 0;
    while (peer < MAX_PEERS && endpoints[peer] != endpoint)
        peer++;
    fprintf(message_log, " %d:%zu", peer, message_bytes(buffer, count, datatype));
}

static ucp_datatype_t datatype_of(const ucp_request_param_t *param)
{
    return (param->op_attr_mask & UCP_OP_ATTR_FIELD_DATATYPE) ? param->datatype : ucp_dt_make_contig(1);
}

/* UCX builds its older send calls on the newer ones; count each message once. */
#define FORWARD(call)                \
    FILE *log = message_log;         \
    message_log = NULL;              \
    ucs_status_ptr_t request = call; \
    message_log = log;               \
    return request

ucs_status_ptr_t ucp_tag_send_nbx(ucp_ep_h ep, const void *buffer, size_t count, ucp_tag_t tag,
                                  const ucp_request_param_t *param)
{
    note(ep, buffer, count, datatype_of(param));
    FORWARD(REAL(ucp_tag_send_nbx)(ep, buffer, count, tag, param));
}

ucs_status_ptr_t ucp_tag_send_sync_nbx(ucp_ep_h ep, const void *buffer, size_t count, ucp_tag_t tag,
                                       const ucp_request_param_t *param)
{
    note(ep, buffer, count, datatype_of(param));
    FORWARD(REAL(ucp_tag_send_sync_nbx)(ep, buffer, count, tag, param));
}

ucs_status_ptr_t ucp_tag_send_nb(ucp_ep_h ep, const void *buffer, size_t count, ucp_datatype_t datatype,
                                 ucp_tag_t tag, ucp_send_callback_t cb)
{
    note(ep, buffer, count, datatype);
    FORWARD(REAL(ucp_tag_send_nb)(ep, buffer, count, datatype, tag, cb));
}

ucs_status_ptr_t ucp_tag_send_sync_nb(ucp_ep_h ep, const void *buffer, size_t count, ucp_datatype_t datatype,
                                      ucp_tag_t tag, ucp_send_callback_t cb)
{
    note(ep, buffer, count, datatype);
    FORWARD(REAL(ucp_tag_send_sync_nb)(ep, buffer, count, datatype, tag, cb));
}

ucs_status_t ucp_dt_create_generic(const ucp_generic_dt_ops_t *ops, void *context, ucp_datatype_t *datatype_p)
{
    ucs_status_t status = REAL(ucp_dt_create_generic)(ops, context, datatype_p);
    /* UCX reuses the handles of destroyed types. */
    struct derived_type *type = find_type(*datatype_p);
    if (!type && type_count == MAX_TYPES)
        abort();
    if (!type)
        type = &types[type_count++];
    *type = (struct derived_type){*datatype_p, *ops, context};
    return status;
}

/* MPI libraries poll. With more ranks than cores, an idle rank has to give way. */
unsigned ucp_worker_progress(ucp_worker_h worker)
{
    static __typeof__(&ucp_worker_progress) progress;
    static unsigned idle_polls;
    if (!progress)
        progress = REAL(ucp_worker_progress);
    unsigned events = progress(worker);
    idle_polls = events ? 0 : idle_polls + 1;
    if (idle_polls > 2)
        nanosleep(&(struct timespec){.tv_nsec = idle_polls < 200 ? 100000 : 5000000}, NULL);
    return events;
}
