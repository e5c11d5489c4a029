#include "command.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A copy of the library in another place takes the command from the PATH.
static char *program = "heddle";

// This runs on loading, because the library's name may be relative to a folder that the program
// leaves later.
__attribute__((constructor)) static void find_program(void) {
  Dl_info self;
  char *library = dladdr(&program, &self) ? realpath(self.dli_fname, NULL) : NULL;
  char *beside;
  if (library && asprintf(&beside, "%s/../../bin/heddle", dirname(library)) >= 0) {
    if (access(beside, X_OK) == 0) program = beside;
    else free(beside);
  }
  free(library);
}

// The command is a grandchild in a session of its own, so that neither the program's wait() nor a
// Ctrl-C that the program catches meets it.
static bool spawn(const char *argument, int line) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, line, STDOUT_FILENO);
#if __GLIBC_PREREQ(2, 34)
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif

  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t state;
  posix_spawnattr_init(&state);
  posix_spawnattr_setsigmask(&state, &none);
  posix_spawnattr_setsigdefault(&state, &all);
  posix_spawnattr_setflags(&state, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  char *words[] = {"sh", "-c", "\"$0\" \"$1\" <&1 &", program, (char *)argument, NULL};
  pid_t shell;
  bool started = posix_spawn(&shell, "/bin/sh", &files, &state, words, environ) == 0;
  while (started && waitpid(shell, NULL, 0) < 0 && errno == EINTR) {}
  posix_spawnattr_destroy(&state);
  posix_spawn_file_actions_destroy(&files);
  return started;
}

int heddle_start(const char *argument) {
  int line[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line) != 0) return -1;
  bool started = spawn(argument, line[1]);
  close(line[1]);
  if (started) return line[0];
  close(line[0]);
  return -1;
}
