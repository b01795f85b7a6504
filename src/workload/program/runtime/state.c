/* The C library's functions that keep hidden state. Linked into the program, their state is one of
 * its globals, so each rank has a copy. They are weak: a program's own definition wins. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

struct hidden_state {
  struct random_data random;
  int32_t random_table[32];
  struct drand48_data rand48;
  char *next_token;
  struct tm date;
  char date_text[32];
  char **environment; /* null until the rank changes its environment */
};

/* Allocated on first use, since globals are copied whenever ranks take turns. */
static struct hidden_state *state;

static struct hidden_state *own(void) {
  if (!state) {
    state = calloc(1, sizeof *state);
    if (!state) abort();
    initstate_r(1, (char *)state->random_table, sizeof state->random_table, &state->random);
  }
  return state;
}

__attribute__((destructor(101))) static void release_state(void) {
  if (state) free(state->environment);
  free(state);
  state = NULL;
}

static long next_random(void) {
  int32_t value;
  random_r(&own()->random, &value);
  return value;
}

WEAK int rand(void) { return (int)next_random(); }
WEAK long random(void) { return next_random(); }
WEAK void srand(unsigned seed) { srandom_r(seed, &own()->random); }
WEAK void srandom(unsigned seed) { srandom_r(seed, &own()->random); }
WEAK void srand48(long seed) { srand48_r(seed, &own()->rand48); }

WEAK char *initstate(unsigned seed, char *table, size_t bytes) {
  char *previous = (char *)(own()->random.state - 1);
  return initstate_r(seed, table, bytes, &own()->random) ? NULL : previous;
}

WEAK char *setstate(char *table) {
  char *previous = (char *)(own()->random.state - 1);
  return setstate_r(table, &own()->random) ? NULL : previous;
}

WEAK unsigned short *seed48(unsigned short seed[3]) {
  seed48_r(seed, &own()->rand48);
  return own()->rand48.__old_x;
}

WEAK double drand48(void) {
  double value;
  drand48_r(&own()->rand48, &value);
  return value;
}

WEAK long lrand48(void) {
  long value;
  lrand48_r(&own()->rand48, &value);
  return value;
}

WEAK long mrand48(void) {
  long value;
  mrand48_r(&own()->rand48, &value);
  return value;
}

WEAK char *strtok(char *text, const char *separators) {
  return strtok_r(text, separators, &own()->next_token);
}

WEAK struct tm *localtime(const time_t *when) { return localtime_r(when, &own()->date); }
WEAK struct tm *gmtime(const time_t *when) { return gmtime_r(when, &own()->date); }
WEAK char *asctime(const struct tm *date) { return asctime_r(date, own()->date_text); }
WEAK char *ctime(const time_t *when) { return ctime_r(when, own()->date_text); }

static char **variables(void) { return state && state->environment ? state->environment : environ; }

static int defines(const char *entry, const char *name) {
  size_t length = strcspn(name, "=");
  return !strncmp(entry, name, length) && entry[length] == '=';
}

static char *value_of(const char *name) {
  for (char **entry = variables(); *entry; entry++)
    if (defines(*entry, name)) return strchr(*entry, '=') + 1;
  return NULL;
}

/* Gives this rank an environment without `name`, and with `added` unless that is null. */
static int replace_variable(const char *name, char *added) {
  char **old = variables();
  size_t count = 0, kept = 0;
  while (old[count]) count++;
  char **updated = calloc(count + 2, sizeof *updated);
  if (!updated) return -1;
  for (size_t at = 0; at < count; at++)
    if (!defines(old[at], name)) updated[kept++] = old[at];
  updated[kept] = added;
  free(own()->environment);
  own()->environment = updated;
  return 0;
}

WEAK char *getenv(const char *name) { return value_of(name); }
WEAK int unsetenv(const char *name) { return replace_variable(name, NULL); }
WEAK int putenv(char *entry) { return replace_variable(entry, strchr(entry, '=') ? entry : NULL); }

WEAK int setenv(const char *name, const char *value, int overwrite) {
  if (!*name || strchr(name, '=')) {
    errno = EINVAL;
    return -1;
  }
  if (!overwrite && value_of(name)) return 0;
  char *entry = malloc(strlen(name) + strlen(value) + 2);
  if (!entry) return -1;
  stpcpy(stpcpy(stpcpy(entry, name), "="), value);
  return replace_variable(name, entry);
}
