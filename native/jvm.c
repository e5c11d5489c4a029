#include "jvm.h"

#include <dlfcn.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

enum { MOST_OPTIONS = 256 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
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

static bool create(JavaVM **vm, JNIEnv **java) {
  static JavaVMOption words[MOST_OPTIONS];
  int count = read_words(words);
  void *library = count ? dlopen(words[0].optionString, RTLD_NOW | RTLD_GLOBAL) : NULL;
  __typeof__(JNI_CreateJavaVM) *create_vm = library ? dlsym(library, "JNI_CreateJavaVM") : NULL;
  JavaVMInitArgs arguments = {.version = JNI_VERSION_21, .nOptions = count - 1, .options = words + 1};
  return create_vm && create_vm(vm, (void **)java, &arguments) == JNI_OK;
}

// A process can have only one JVM. If the program has its own, that one must have Heddle's classes.
static bool attach(JavaVM **vm, JNIEnv **java) {
  __typeof__(JNI_GetCreatedJavaVMs) *find_vms = dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
  jsize count = 0;
  return find_vms && find_vms(vm, 1, &count) == JNI_OK && count > 0 &&
         (**vm)->AttachCurrentThread(*vm, (void **)java, NULL) == JNI_OK;
}

// JNI is used for one call. From then on, Java makes plain C functions.
static void *enter(void *unused) {
  JavaVM *vm;
  JNIEnv *java;
  if (!attach(&vm, &java) && !create(&vm, &java)) return unused;
  jclass upcalls = (*java)->FindClass(java, "dev/heddle/cli/doorway/Upcalls");
  jmethodID entrance = upcalls ? (*java)->GetStaticMethodID(java, upcalls, "entrance", "()J") : NULL;
  if (entrance) look_up = (__typeof__(look_up))(*java)->CallStaticLongMethod(java, upcalls, entrance);
  (*java)->ExceptionDescribe(java);
  (*vm)->DetachCurrentThread(vm);
  return unused;
}

// The JVM needs a thread with a stack of the usual kind, and it changes the program's locale.
static void start(void) {
  pthread_atfork(NULL, NULL, note_fork);
  char *locale = strdup(setlocale(LC_ALL, NULL));
  pthread_t thread;
  if (pthread_create(&thread, NULL, enter, NULL) == 0) pthread_join(thread, NULL);
  setlocale(LC_ALL, locale);
  free(locale);
}

void *heddle_java_function(const char *java_class, const char *name, void *_Atomic *cache) {
  if (forked) {
    fprintf(stderr, "heddle: error: %s cannot work in a process that was forked after the first call\n", name);
    return NULL;
  }
  pthread_once(&once, start);
  if (!look_up) {
    fprintf(stderr, "heddle: error: %s cannot work, because Heddle's Java code did not start\n", name);
    return NULL;
  }
  if (!*cache) *cache = look_up(java_class, name);
  return *cache;
}
