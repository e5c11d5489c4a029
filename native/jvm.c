#include "jvm.h"

#include <dlfcn.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

enum { MOST_OPTIONS = 256, LEAST_STACK_KIB = 256 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static JavaVM *vm;
static void *(*look_up)(const char *java_class, const char *name);
static bool forked;

static void note_fork(void) { forked = true; }

// The launcher prints the JVM's library and then its options, each with a zero byte after it.
static int read_words(JavaVMOption *words) {
  int line = heddle_start("--jvm-options");
  FILE *printed = line < 0 ? NULL : fdopen(line, "r");
  if (!printed) return 0;
  int count = 0;
  size_t size = 0;
  while (count < MOST_OPTIONS && getdelim(&words[count].optionString, &size, 0, printed) > 0) count++;
  fclose(printed);
  return count;
}

// Compiled Java code faults on purpose, so a JVM dies without its own handlers for these signals. But
// test frameworks set theirs around every test. So each call puts the JVM's back, and keeps the
// program's for the faults that the JVM does not know.
static struct fault {
  int signal;
  struct sigaction jvm, program;
} faults[] = {{.signal = SIGSEGV}, {.signal = SIGBUS}, {.signal = SIGFPE}, {.signal = SIGILL}};
static bool owns_jvm;

#define EACH_FAULT(fault) for (struct fault *fault = faults; fault < faults + sizeof faults / sizeof *faults; fault++)

// The JVM passes such a fault to the handler that it found, which is this one.
static void give_to_program(int signal, siginfo_t *info, void *unused) {
  (void)unused;
  EACH_FAULT(fault) {
    if (fault->signal != signal) continue;
    sigaction(signal, &fault->program, NULL);
    // The program's handler may pass the fault back, which must then end the process.
    fault->program = (struct sigaction){.sa_handler = SIG_DFL};
  }
  // A faulting instruction runs again by itself. A signal that was sent must be sent again.
  if (info->si_code <= 0) raise(signal);
}

static void take_back_faults(void) {
  EACH_FAULT(fault) {
    struct sigaction found;
    sigaction(fault->signal, &fault->jvm, &found);
    if (found.sa_sigaction != fault->jvm.sa_sigaction) fault->program = found;
  }
}

static bool create(JNIEnv **java) {
  static JavaVMOption words[MOST_OPTIONS];
  int count = read_words(words);
  void *library = count ? dlopen(words[0].optionString, RTLD_NOW | RTLD_GLOBAL) : NULL;
  __typeof__(JNI_CreateJavaVM) *create_vm = library ? dlsym(library, "JNI_CreateJavaVM") : NULL;
  JavaVMInitArgs arguments = {.version = JNI_VERSION_21, .nOptions = count - 1, .options = words + 1};
  if (!create_vm) return false;
  struct sigaction giving = {.sa_sigaction = give_to_program, .sa_flags = SA_SIGINFO};
  EACH_FAULT(fault) sigaction(fault->signal, &giving, &fault->program);
  owns_jvm = create_vm(&vm, (void **)java, &arguments) == JNI_OK;
  EACH_FAULT(fault) sigaction(fault->signal, NULL, &fault->jvm);
  return owns_jvm;
}

// A process can have only one JVM. If the program has its own, that one must have Heddle's classes.
static bool join_existing(JNIEnv **java) {
  __typeof__(JNI_GetCreatedJavaVMs) *find_vms = dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
  jsize count = 0;
  return find_vms && find_vms(&vm, 1, &count) == JNI_OK && count > 0 &&
         (*vm)->AttachCurrentThread(vm, (void **)java, NULL) == JNI_OK;
}

// JNI is used for one call. From then on, Java makes plain C functions.
static void *enter(void *unused) {
  JNIEnv *java;
  if (!join_existing(&java) && !create(&java)) return unused;
  jclass upcalls = (*java)->FindClass(java, "dev/heddle/cli/doorway/Upcalls");
  jmethodID entrance = upcalls ? (*java)->GetStaticMethodID(java, upcalls, "entrance", "()J") : NULL;
  if (entrance) look_up = (__typeof__(look_up))(*java)->CallStaticLongMethod(java, upcalls, entrance);
  (*java)->ExceptionDescribe(java);
  (*vm)->DetachCurrentThread(vm);
  return unused;
}

// The JVM would attach a calling thread by itself, but would then detach it even as a forked child
// exits. That takes locks, which threads that the child lacks may hold for good.
static pthread_key_t attached;

static void detach_thread(void *unused) {
  (void)unused;
  if (!forked) (*vm)->DetachCurrentThread(vm);
}

static bool attach_thread(void) {
  void *java;
  if ((*vm)->GetEnv(vm, &java, JNI_VERSION_21) == JNI_OK) return true;
  return (*vm)->AttachCurrentThreadAsDaemon(vm, &java, NULL) == JNI_OK && pthread_setspecific(attached, java) == 0;
}

// The JVM needs a thread with a stack of the usual kind, and it changes the program's locale.
static void start(void) {
  pthread_atfork(NULL, NULL, note_fork);
  if (pthread_key_create(&attached, detach_thread) != 0) return;
  char *locale = strdup(setlocale(LC_ALL, NULL));
  pthread_t thread;
  if (pthread_create(&thread, NULL, enter, NULL) == 0) pthread_join(thread, NULL);
  setlocale(LC_ALL, locale);
  free(locale);
}

// Java runs on the caller's stack, and the JVM aborts without a word if that is too small.
static bool has_stack(void) {
  static _Thread_local size_t bytes;
  pthread_attr_t thread;
  if (!bytes) {
    if (pthread_getattr_np(pthread_self(), &thread) != 0) return true;
    pthread_attr_getstacksize(&thread, &bytes);
    pthread_attr_destroy(&thread);
  }
  return bytes >= LEAST_STACK_KIB << 10;
}

void *heddle_java_function(const char *java_class, const char *name, void *_Atomic *cache) {
  if (forked) {
    fprintf(stderr, "heddle: error: %s cannot work in a process that was forked after the first call\n", name);
    return NULL;
  }
  if (!has_stack()) {
    fprintf(stderr, "heddle: error: %s needs a thread with at least %d KiB of stack\n", name, LEAST_STACK_KIB);
    return NULL;
  }
  pthread_once(&once, start);
  if (!look_up) {
    fprintf(stderr, "heddle: error: %s cannot work, because Heddle's Java code did not start\n", name);
    return NULL;
  }
  if (owns_jvm) take_back_faults();
  if (!attach_thread()) {
    fprintf(stderr, "heddle: error: %s cannot work, because the JVM has no room for this thread\n", name);
    return NULL;
  }
  if (!*cache) *cache = look_up(java_class, name);
  return *cache;
}

bool heddle_java_outlives_main(void) { return owns_jvm && !forked; }
