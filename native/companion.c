#include "companion.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "home.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct sockaddr_un address = {.sun_family = AF_UNIX};

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

// A child must not inherit a lock whose thread it lacks.
__attribute__((constructor)) static void prepare_for_fork(void) {
  pthread_atfork(lock, unlock, unlock);
}

// Starts the companion with `line` as its standard input and output. It is a grandchild in a session
// of its own, so that neither the program's wait() nor a Ctrl-C that the program catches meets it.
static bool spawn(const char *command, int line) {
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

  // A copy of the library in another place takes the command from the PATH.
  char *heddle = heddle_file("bin/heddle");
  char *words[] = {"sh", "-c", "\"$0\" \"$1\" <&1 &", heddle ? heddle : "heddle", (char *)command, NULL};
  pid_t shell;
  bool started = posix_spawn(&shell, "/bin/sh", &files, &state, words, environ) == 0;
  while (started && waitpid(shell, NULL, 0) < 0 && errno == EINTR) {}
  free(heddle);
  posix_spawnattr_destroy(&state);
  posix_spawn_file_actions_destroy(&files);
  return started;
}

// Once it listens, the companion prints the name of its socket and a zero byte.
static bool read_address(int line) {
  for (size_t i = 0; i < sizeof address.sun_path; i++) {
    if (TEMP_FAILURE_RETRY(read(line, &address.sun_path[i], 1)) != 1) break;
    if (!address.sun_path[i]) return true;
  }
  address.sun_path[0] = 0;
  return false;
}

// Our end of the line stays open for good: a companion of our own ends when it closes.
static bool start(const char *command) {
  int line[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line) != 0) return false;
  bool started = spawn(command, line[1]);
  close(line[1]);
  if (started && read_address(line[0])) return true;
  close(line[0]);
  return false;
}

// Once a companion has ended, another user could take the name of its socket.
static bool is_ours(int connection) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

static int reach(void) {
  int connection = address.sun_path[0] ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
  if (connection < 0) return -1;
  bool connected = TEMP_FAILURE_RETRY(connect(connection, (struct sockaddr *)&address, sizeof address)) == 0;
  if (connected && is_ours(connection)) return connection;
  close(connection);
  return -1;
}

int companion_connect(const char *command) {
  lock();
  int connection = reach();
  if (connection < 0 && start(command)) connection = reach();
  unlock();
  return connection;
}
