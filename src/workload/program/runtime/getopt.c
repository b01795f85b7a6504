/* getopt for each rank. The C library's has no re-entrant form, so this follows its manual page. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define WEAK __attribute__((weak))

WEAK char *optarg;
WEAK int optind = 1, opterr = 1, optopt = '?';

/* The letters that remain of a cluster such as -abc. */
static char *cluster;
/* How many operands were stepped over, and where they begin. They end up after the options. */
static int operands, operands_at;

struct scan {
  int argc;
  char **argv;
  const char *letters;
  const struct option *names;
  int *index;
};

static int is_option(const char *word) { return word[0] == '-' && word[1]; }

static int refuse(const struct scan *scan, int code, const char *problem, const char *option) {
  if (scan->letters[0] == ':') return code;
  if (opterr) fprintf(stderr, "%s: %s '%s'\n", scan->argv[0], problem, option);
  return '?';
}

/* Moves the options read since the last call in front of the operands. */
static void gather_operands(char **argv) {
  if (operands_at + operands > optind) operands = 0; /* the program has rewound optind */
  if (!operands) operands_at = optind;
  for (; operands_at + operands < optind; operands_at++) {
    char *option = argv[operands_at + operands];
    memmove(argv + operands_at + 1, argv + operands_at, (size_t)operands * sizeof *argv);
    argv[operands_at] = option;
  }
}

static int finish(void) {
  optind = operands_at;
  operands = 0;
  return -1;
}

static int short_option(const struct scan *scan) {
  const char letter[2] = {*cluster++, 0};
  const char *known = letter[0] == ':' ? NULL : strchr(scan->letters, letter[0]);
  int takes_value = known && known[1] == ':';
  if (takes_value && *cluster) optarg = cluster;
  if (takes_value || !*cluster) {
    cluster = NULL;
    optind++;
  }
  if (!known) {
    optopt = letter[0];
    return refuse(scan, '?', "invalid option --", letter);
  }
  if (takes_value && !optarg && known[2] != ':') {
    if (optind >= scan->argc) {
      optopt = letter[0];
      return refuse(scan, ':', "option requires an argument --", letter);
    }
    optarg = scan->argv[optind++];
  }
  return letter[0];
}

/* The option with this name, or else the first that it abbreviates. */
static const struct option *find_name(const struct option *names, const char *name, int *ambiguous) {
  size_t length = strcspn(name, "=");
  const struct option *found = NULL;
  for (; names->name; names++) {
    if (strncmp(names->name, name, length)) continue;
    if (!names->name[length]) {
      *ambiguous = 0;
      return names;
    }
    if (!found)
      found = names;
    else if (found->val != names->val || found->flag != names->flag || found->has_arg != names->has_arg)
      *ambiguous = 1;
  }
  return found;
}

static int long_option(const struct scan *scan, const struct option *found, int ambiguous) {
  char *word = scan->argv[optind++], *value = strchr(word, '=');
  if (!found || ambiguous) {
    optopt = 0;
    return refuse(scan, '?', found ? "ambiguous option" : "unrecognized option", word);
  }
  int missing = !value && found->has_arg == required_argument && optind >= scan->argc;
  if (missing || (value && found->has_arg == no_argument)) {
    optopt = found->val;
    return missing ? refuse(scan, ':', "an argument is required by", word)
                   : refuse(scan, '?', "no argument is allowed in", word);
  }
  if (value)
    optarg = value + 1;
  else if (found->has_arg == required_argument)
    optarg = scan->argv[optind++];
  if (scan->index) *scan->index = (int)(found - scan->names);
  if (!found->flag) return found->val;
  *found->flag = found->val;
  return 0;
}

enum dialect { GNU, POSIX, LONG_ONLY };

static int next_option(struct scan scan, enum dialect dialect) {
  int stops = dialect == POSIX || scan.letters[0] == '+', in_order = scan.letters[0] == '-';
  if (scan.letters[0] == '+' || in_order) scan.letters++;
  optarg = NULL;
  if (optind == 0) {
    optind = 1;
    operands = 0;
    cluster = NULL;
  }
  if (cluster) return short_option(&scan);

  gather_operands(scan.argv);
  for (; !stops && !in_order && optind < scan.argc && !is_option(scan.argv[optind]); optind++) operands++;
  if (optind >= scan.argc) return finish();
  char *word = scan.argv[optind];
  if (!strcmp(word, "--")) {
    optind++;
    gather_operands(scan.argv);
    return finish();
  }
  if (!is_option(word)) {
    if (!in_order) return finish();
    optarg = scan.argv[optind++];
    return 1;
  }
  int two_dashes = word[1] == '-', could_be_short = !two_dashes && strchr(scan.letters, word[1]);
  if (scan.names && (two_dashes || (dialect == LONG_ONLY && (word[2] || !could_be_short)))) {
    int ambiguous = 0;
    const struct option *found = find_name(scan.names, word + 1 + two_dashes, &ambiguous);
    if (found || !could_be_short) return long_option(&scan, found, ambiguous);
  }
  cluster = word + 1;
  return short_option(&scan);
}

WEAK int getopt(int argc, char *const *argv, const char *letters) {
  return next_option((struct scan){argc, (char **)argv, letters, NULL, NULL}, GNU);
}

/* What <unistd.h> turns getopt into when a program asks for strict POSIX. */
WEAK int __posix_getopt(int argc, char *const *argv, const char *letters) {
  return next_option((struct scan){argc, (char **)argv, letters, NULL, NULL}, POSIX);
}

WEAK int getopt_long(int argc, char *const *argv, const char *letters, const struct option *names, int *index) {
  return next_option((struct scan){argc, (char **)argv, letters, names, index}, GNU);
}

WEAK int getopt_long_only(int argc, char *const *argv, const char *letters, const struct option *names, int *index) {
  return next_option((struct scan){argc, (char **)argv, letters, names, index}, LONG_ONLY);
}
