"""native/jvm.c, with methods of the JDK standing in for a library's own."""

import signal
import subprocess
from pathlib import Path

import heddle

NATIVE = Path(__file__).resolve().parents[2] / "native"

# Defines a C function that calls the method of that name.
FORWARD = r"""
#include "jvm.h"
#define FORWARD(result, name, parameters, arguments)                                \
  static result name parameters {                                                   \
    static void *_Atomic cache;                                                     \
    __typeof__(name) *java = heddle_java_function("java.lang.Long", #name, &cache); \
    return java ? java arguments : -1;                                              \
  }
"""

PROGRAM = r"""
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

FORWARD(int, bitCount, (long bits), (bits))
FORWARD(long, rotateLeft, (long bits, int distance), (bits, distance))

static void *rotate(void *bits) { return (void *)rotateLeft((long)bits, 2); }

int main(void) {
  signal(SIGINT, SIG_DFL);
  pthread_t thread;
  void *rotated;
  pthread_create(&thread, NULL, rotate, (void *)3);
  int count = bitCount(255);
  pthread_join(thread, &rotated);
  printf("%d %ld %s %d\n", count, (long)rotated, setlocale(LC_ALL, NULL), signal(SIGINT, SIG_DFL) == SIG_DFL);
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 << 10);
  pthread_create(&thread, &small, rotate, (void *)3);
  pthread_join(thread, &rotated);
  printf("%ld\n", (long)rotated);
  fflush(stdout);
  if (fork() == 0) printf("%d\n", bitCount(255));
  else wait(NULL);
}
"""


def build(into: Path, source: str) -> Path:
    program, folder = into / "program", heddle.library_dir()
    libraries = [f"-L{folder}", f"-Wl,-rpath,{folder}", "-lheddle-jvm", "-pthread"]
    subprocess.run(
        ["cc", "-xc", "-", f"-I{NATIVE}", "-o", program, *libraries], input=(FORWARD + source).encode(), check=True
    )
    return program


def test_java_runs_in_the_program_and_refuses_a_small_stack_and_a_forked_child(tmp_path: Path) -> None:
    done = subprocess.run([build(tmp_path, PROGRAM)], capture_output=True, text=True, check=True, timeout=120)
    assert done.stdout == "8 12 C 1\n-1\n-1\n"
    assert done.stderr.splitlines() == [
        "heddle: error: rotateLeft needs a thread with at least 256 KiB of stack",
        "heddle: error: bitCount cannot work in a process that was forked after the first call",
    ]


HANDLERS = r"""
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

FORWARD(int, bitCount, (long bits), (bits))

static void leave(int signal) { _exit(signal); }

int main(int count, char **words) {
  struct sigaction jvm, found;
  bitCount(1);
  sigaction(SIGSEGV, NULL, &jvm);
  if (count > 1) signal(SIGSEGV, leave);
  bitCount(1);
  sigaction(SIGSEGV, NULL, &found);
  if (found.sa_sigaction != jvm.sa_sigaction) return 1;
  return count > 2 ? raise(SIGSEGV) : *(volatile char *)words[count];
}
"""


def test_the_jvm_keeps_its_handler_and_the_program_gets_its_own_faults(tmp_path: Path) -> None:
    program = build(tmp_path, HANDLERS)
    runs = [[], ["handled"], ["handled", "raised"]]
    statuses = [subprocess.run([program, *words], check=False, timeout=120).returncode for words in runs]
    assert statuses == [-signal.SIGSEGV, signal.SIGSEGV, signal.SIGSEGV]


DETACHES = r"""
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

FORWARD(int, bitCount, (long bits), (bits))

// JNI's invocation interface.
static struct { void *before[5]; int (*detach)(void *); void *after[2]; } real, watched, **vm;

static int detach(void *from) { return dprintf(1, "detached\n"), real.detach(from); }
static void *call(void *unused) { return bitCount(1), unused; }

int main(void) {
  bitCount(1);
  ((int (*)(void *, int, int *))dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs"))(&vm, 1, NULL);
  watched = real = **vm, watched.detach = detach, *vm = &watched;
  pthread_t thread;
  pthread_create(&thread, NULL, call, NULL), pthread_join(thread, NULL);
  dprintf(1, "forking\n");
  if (fork() == 0) exit(0);
  if (fork() == 0) pthread_exit(NULL);
  wait(NULL), wait(NULL), _exit(0);
}
"""


def test_a_thread_leaves_the_jvm_but_a_forked_child_takes_none_of_its_locks(tmp_path: Path) -> None:
    done = subprocess.run([build(tmp_path, DETACHES)], capture_output=True, text=True, check=True, timeout=120)
    assert done.stdout == "detached\nforking\n"
