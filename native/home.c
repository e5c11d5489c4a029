#include "home.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

static char *folder;

// This runs on loading, because the library's name may be relative to a folder that the program
// leaves later.
__attribute__((constructor)) static void find_folder(void) {
  Dl_info self;
  char *library = dladdr(&folder, &self) ? realpath(self.dli_fname, NULL) : NULL;
  folder = library ? dirname(library) : NULL;
}

char *heddle_file(const char *name) {
  char *path;
  if (name[0] == '/') return realpath(name, NULL);
  if (!folder || asprintf(&path, "%s/../../%s", folder, name) < 0) return NULL;
  char *found = realpath(path, NULL);
  free(path);
  return found;
}
