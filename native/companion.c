#include "companion.h"

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "command.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct sockaddr_un address = {.sun_family = AF_UNIX};
static const struct timeval patience = {.tv_sec = 5};

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

// A child must not inherit a lock whose thread it lacks.
__attribute__((constructor)) static void prepare_for_fork(void) {
  pthread_atfork(lock, unlock, unlock);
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

// A companion of our own ends when this closes, so it stays open until the next one starts.
static void keep_open(int line) {
  static int kept = -1;
  static struct stat identity;
  // A program that closes all its descriptors may have given the number to another file.
  struct stat now;
  if (fstat(kept, &now) == 0 && now.st_dev == identity.st_dev && now.st_ino == identity.st_ino) close(kept);
  kept = fstat(line, &identity) == 0 ? line : -1;
}

static bool start(const char *command) {
  int line = heddle_start(command);
  if (line < 0) return false;
  keep_open(line);
  return read_address(line);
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
  setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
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

// Like any other caller, the command kills a background compiler that shows no sign of life.
bool companion_may_retry(const char *command) {
  if (errno != EAGAIN) return errno == EINTR;
  int line = heddle_start(command);
  if (line >= 0) {
    char answer[sizeof address.sun_path];
    while (read(line, answer, sizeof answer) < 0 && errno == EINTR) {}
    close(line);
  }
  return true;
}
