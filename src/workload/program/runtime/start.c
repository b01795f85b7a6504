/* How a program starts: inside collsim, or on its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

typedef int entry_point(int argc, char **argv, char **environment);

extern entry_point main;
/* The collsim that linked this program. */
extern const char collsim_path[];

/* This file has no unwind tables, so an uncaught C++ exception ends here, in std::terminate.
 * A null function stands for main. */
EXPORTED int collsim_enter(entry_point *function, int argc, char **argv) {
  /* Volatile rules out a tail call, which would remove this frame. */
  volatile int status = (function ? function : main)(argc, argv, environ);
  return status;
}

/* Run on its own, the program hands itself to `collsim run`. The stack holds argc, then argv. */
void collsim_launch(char **stack) {
  size_t argc = (size_t)stack[0], used = 0;
  const char **command = calloc(argc + 6, sizeof *command);
  if (command) {
    command[used++] = "collsim";
    command[used++] = "run";
    command[used++] = "--ranks=1";
    command[used++] = "--";
    command[used++] = (const char *)getauxval(AT_EXECFN);
    for (size_t at = 1; at < argc; at++) command[used++] = stack[1 + at];
    execv(collsim_path, (char **)command);
    execvp("collsim", (char **)command);
  }
  perror("error: this program needs `collsim` on the PATH");
  syscall(SYS_exit_group, 127); /* `exit` and `_exit` belong to collsim here */
}
