/* MPI, as collsim simulates it. Handles and constants have the values of the MPI 5.0 standard ABI. */
#ifndef COLLSIM_MPI_H
#define COLLSIM_MPI_H

#include <stddef.h>
#include <stdint.h>

#define COLLSIM 1

#ifdef __cplusplus
extern "C" {
#endif

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Count;
typedef int64_t MPI_Offset;
typedef int MPI_Fint;
typedef int collsim_range[3];

typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
  int collsim_private[5];
} MPI_Status;

typedef struct collsim_comm *MPI_Comm;
typedef struct collsim_datatype *MPI_Datatype;
typedef struct collsim_errhandler *MPI_Errhandler;
typedef struct collsim_file *MPI_File;
typedef struct collsim_group *MPI_Group;
typedef struct collsim_info *MPI_Info;
typedef struct collsim_message *MPI_Message;
typedef struct collsim_op *MPI_Op;
typedef struct collsim_request *MPI_Request;
typedef struct collsim_session *MPI_Session;
typedef struct collsim_win *MPI_Win;

typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);
typedef void MPI_User_function_c(void *, void *, MPI_Count *, MPI_Datatype *);
typedef void MPI_Comm_errhandler_function(MPI_Comm *, int *, ...);
typedef int MPI_Comm_copy_attr_function(MPI_Comm, int, void *, void *, void *, int *);
typedef int MPI_Comm_delete_attr_function(MPI_Comm, int, void *, void *);
typedef MPI_Comm_errhandler_function MPI_Comm_errhandler_fn, MPI_Handler_function;
typedef MPI_Comm_copy_attr_function MPI_Copy_function;
typedef MPI_Comm_delete_attr_function MPI_Delete_function;

#define MPI_OP_NULL ((MPI_Op)0x20)
#define MPI_COMM_NULL ((MPI_Comm)0x100)
#define MPI_COMM_WORLD ((MPI_Comm)0x101)
#define MPI_COMM_SELF ((MPI_Comm)0x102)
#define MPI_GROUP_NULL ((MPI_Group)0x108)
#define MPI_GROUP_EMPTY ((MPI_Group)0x109)
#define MPI_MESSAGE_NULL ((MPI_Message)0x128)
#define MPI_MESSAGE_NO_PROC ((MPI_Message)0x129)
#define MPI_INFO_NULL ((MPI_Info)0x130)
#define MPI_INFO_ENV ((MPI_Info)0x131)
#define MPI_ERRHANDLER_NULL ((MPI_Errhandler)0x140)
#define MPI_ERRORS_ARE_FATAL ((MPI_Errhandler)0x141)
#define MPI_ERRORS_ABORT ((MPI_Errhandler)0x142)
#define MPI_ERRORS_RETURN ((MPI_Errhandler)0x143)
#define MPI_REQUEST_NULL ((MPI_Request)0x180)
#define MPI_DATATYPE_NULL ((MPI_Datatype)0x200)

#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)
#define MPI_BUFFER_AUTOMATIC ((void *)2)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
#define MPI_UNWEIGHTED ((int *)10)
#define MPI_WEIGHTS_EMPTY ((int *)11)
#define MPI_COMM_NULL_COPY_FN ((MPI_Copy_function *)0)
#define MPI_COMM_DUP_FN ((MPI_Copy_function *)1)
#define MPI_COMM_NULL_DELETE_FN ((MPI_Delete_function *)0)
#define MPI_NULL_COPY_FN MPI_COMM_NULL_COPY_FN
#define MPI_DUP_FN MPI_COMM_DUP_FN
#define MPI_NULL_DELETE_FN MPI_COMM_NULL_DELETE_FN

#define MPI_SUCCESS 0
#define MPI_BSEND_OVERHEAD 512
#define MPI_THREAD_SERIALIZED 2048
#define MPI_THREAD_MULTIPLE 4096
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX
/* @constants */

double MPI_Wtime(void);
double PMPI_Wtime(void);
double MPI_Wtick(void);
double PMPI_Wtick(void);
int MPI_Pcontrol(int, ...);
int PMPI_Pcontrol(int, ...);
/* @calls */

#define MPI_Aint_add(base, offset) ((MPI_Aint)(base) + (MPI_Aint)(offset))
#define MPI_Aint_diff(one, other) ((MPI_Aint)(one) - (MPI_Aint)(other))

/* @conversions */

/* The rest is here so that programs build. A call to any of these functions stops the run. */

#define MPI_WIN_NULL ((MPI_Win)0x110)
#define MPI_FILE_NULL ((MPI_File)0x118)
#define MPI_SESSION_NULL ((MPI_Session)0x120)
#define MPI_ARGV_NULL ((char **)0)
#define MPI_ARGVS_NULL ((char ***)0)
#define MPI_ERRCODES_IGNORE ((int *)0)
#define MPI_TYPE_NULL_COPY_FN ((void *)0)
#define MPI_TYPE_DUP_FN ((void *)1)
#define MPI_TYPE_NULL_DELETE_FN ((void *)0)
#define MPI_WIN_NULL_COPY_FN ((void *)0)
#define MPI_WIN_DUP_FN ((void *)1)
#define MPI_WIN_NULL_DELETE_FN ((void *)0)
#define MPI_MAX_DATAREP_STRING 128
#define MPI_MAX_PORT_NAME 1024
#define MPI_MAX_PSET_NAME_LEN 1024

enum {
  MPI_ROOT = -4,
  MPI_MODE_APPEND = 1, MPI_MODE_CREATE = 2, MPI_MODE_DELETE_ON_CLOSE = 4, MPI_MODE_EXCL = 8,
  MPI_MODE_RDONLY = 16, MPI_MODE_RDWR = 32, MPI_MODE_SEQUENTIAL = 64, MPI_MODE_UNIQUE_OPEN = 128,
  MPI_MODE_WRONLY = 256, MPI_MODE_NOCHECK = 1024, MPI_MODE_NOPRECEDE = 2048, MPI_MODE_NOPUT = 4096,
  MPI_MODE_NOSTORE = 8192, MPI_MODE_NOSUCCEED = 16384,
  MPI_COMBINER_F90_REAL = 113, MPI_COMBINER_F90_COMPLEX, MPI_COMBINER_F90_INTEGER,
  MPI_TYPECLASS_INTEGER = 192, MPI_TYPECLASS_REAL, MPI_TYPECLASS_COMPLEX,
  MPI_COMM_TYPE_HW_UNGUIDED = 222, MPI_COMM_TYPE_HW_GUIDED,
  MPI_LOCK_EXCLUSIVE = 301, MPI_LOCK_SHARED,
  MPI_WIN_FLAVOR_CREATE = 311, MPI_WIN_FLAVOR_ALLOCATE, MPI_WIN_FLAVOR_DYNAMIC, MPI_WIN_FLAVOR_SHARED,
  MPI_WIN_UNIFIED = 321, MPI_WIN_SEPARATE,
  MPI_SEEK_CUR = 401, MPI_SEEK_END, MPI_SEEK_SET,
  MPI_WIN_BASE = 601, MPI_WIN_DISP_UNIT, MPI_WIN_SIZE, MPI_WIN_CREATE_FLAVOR, MPI_WIN_MODEL
};

#if defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L)
#define COLLSIM_ANY ...
#else
#define COLLSIM_ANY
#pragma GCC system_header /* keeps -Wstrict-prototypes quiet */
#endif
/* @unsupported */

#ifdef __cplusplus
}
#endif

#endif
