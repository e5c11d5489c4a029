// libcuda.so.1. The functions are in dev.heddle.cli.cuda.api.
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "cuda_calls.h"
#include "jvm.h"

#define FUNCTION(name, since) STUB(name)
#include "cuda.def"
#undef FUNCTION

STUB(heddleConfigure)
STUB(heddleTakeReports)
STUB(heddleTakeVerdict)
STUB(heddleLend)
STUB(heddleTakeBack)

// For cuGetProcAddress. A row of zeros ends it.
EXPORT const struct {
  const char *name;
  void *address;
  long since;
} heddle_driver_functions[] = {
#define FUNCTION(name, since) {#name, name, since},
#include "cuda.def"
    {0},
};

struct delayed_call {
  TAILQ_ENTRY(delayed_call) link;
  const char *name;
  long words[4];
};

static TAILQ_HEAD(, delayed_call) delayed = TAILQ_HEAD_INITIALIZER(delayed);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char unregister[] = "__cudaUnregisterFatBinary";

static void drop(struct delayed_call *call) {
  TAILQ_REMOVE(&delayed, call, link);
  free(call);
}

typedef long java_call(const char *name, const long *words);

static java_call *find_java(void) {
  static void *_Atomic cache;
  return heddle_java_function("dev.heddle.cli.cuda.api.EntryPoints", "call", &cache);
}

long heddle_cuda_call(const char *name, const long *words) {
  java_call *java = find_java();
  if (!java) return INITIALIZATION_ERROR;
  pthread_mutex_lock(&lock);
  for (struct delayed_call *call; (call = TAILQ_FIRST(&delayed)); drop(call)) java(call->name, call->words);
  pthread_mutex_unlock(&lock);
  return java(name, words);
}

// This leaves the delayed calls alone: to unload code, Java would wait for its work without a limit.
static void finish_work(void) {
  java_call *java = heddle_java_outlives_main() ? find_java() : NULL;
  if (java) java("heddleFinishWork", (long[MOST_WORDS]){0});
}

// Java calls this when work may outlast the call that queued it.
EXPORT void heddle_cuda_finish_at_exit(void) { atexit(finish_work); }

void heddle_cuda_register(const char *name, long handle, long host, long unused, long symbol) {
  struct delayed_call *call = malloc(sizeof *call);
  if (!call) abort();
  *call = (struct delayed_call){.name = name, .words = {handle, host, unused, symbol}};
  pthread_mutex_lock(&lock);
  TAILQ_INSERT_TAIL(&delayed, call, link);
  pthread_mutex_unlock(&lock);
}

// The code's library may be about to go, and with it all that the delayed calls point to.
void heddle_cuda_unregister(long handle) {
  bool java_knows = true;
  pthread_mutex_lock(&lock);
  for (struct delayed_call *call = TAILQ_FIRST(&delayed), *next; call; call = next) {
    next = TAILQ_NEXT(call, link);
    if (call->words[0] != handle || call->name == unregister) continue;
    if (strcmp(call->name, "__cudaRegisterFatBinary") == 0) java_knows = false;
    drop(call);
  }
  pthread_mutex_unlock(&lock);
  if (java_knows) heddle_cuda_register(unregister, handle, 0, 0, 0);
}
