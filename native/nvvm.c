// NVIDIA's libNVVM interface. A program collects its modules as the fields of a request, and
// `heddle nvvm` does the rest. dev.heddle.cli.nvvm.NvvmRequest describes the fields.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command.h"
#include "companion.h"

#define RESULTS(X) \
  X(NVVM_SUCCESS) X(NVVM_ERROR_OUT_OF_MEMORY) X(NVVM_ERROR_PROGRAM_CREATION_FAILURE) \
  X(NVVM_ERROR_IR_VERSION_MISMATCH) X(NVVM_ERROR_INVALID_INPUT) X(NVVM_ERROR_INVALID_PROGRAM) \
  X(NVVM_ERROR_INVALID_IR) X(NVVM_ERROR_INVALID_OPTION) X(NVVM_ERROR_NO_MODULE_IN_PROGRAM) \
  X(NVVM_ERROR_COMPILATION) X(NVVM_ERROR_CANCELLED)
#define AS_CONSTANT(name) name,
#define AS_TEXT(name) #name,
typedef enum { RESULTS(AS_CONSTANT) } nvvmResult;

enum { NAME = 'N', MODULE = 'M', LAZY_MODULE = 'L', OPTION = 'O', END = 'E' };
enum { LARGEST_MODULE = 2000000000 };
static const char COMMAND[] = "nvvm";

typedef struct {
  char *data;
  size_t size;
} Bytes;

typedef struct {
  Bytes modules, options, log, ptx;
  // Verifying is compiling, and clients such as Numba compile next. Until then, the PTX is held back.
  bool verified;
} Program;

typedef struct {
  uint32_t result, log_size, ptx_size;
} Reply;

static bool resize(Bytes *bytes, size_t size) {
  char *data = realloc(bytes->data, size + 1);
  if (data) *bytes = (Bytes){data, size};
  return data;
}

static bool append(Bytes *request, uint32_t kind, const char *data, size_t size) {
  uint32_t head[] = {kind, (uint32_t)size};
  size_t end = request->size;
  if (!resize(request, end + sizeof head + size)) return false;
  memcpy(mempcpy(request->data + end, head, sizeof head), data, size);
  return true;
}

static nvvmResult add(Program *program, uint32_t kind, const char *module, size_t size, const char *name) {
  if (!program) return NVVM_ERROR_INVALID_PROGRAM;
  if (!module || size > LARGEST_MODULE) return NVVM_ERROR_INVALID_INPUT;
  if (!name) name = "<unnamed>";
  if (program->verified) program->ptx.size = 0;
  program->verified = false;
  bool added = append(&program->modules, NAME, name, strlen(name)) && append(&program->modules, kind, module, size);
  return added ? NVVM_SUCCESS : NVVM_ERROR_OUT_OF_MEMORY;
}

static bool send_all(int connection, Bytes bytes) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t sent = send(connection, bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
    if (sent >= 0) done += sent;
    else if (!companion_may_retry(COMMAND)) return false;
  }
  return true;
}

static bool receive_all(int connection, Bytes bytes) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t received = read(connection, bytes.data + done, bytes.size - done);
    if (received > 0) done += received;
    else if (received == 0 || !companion_may_retry(COMMAND)) return false;
  }
  return true;
}

static bool exchange(Program *program, Reply *reply) {
  int connection = companion_connect(COMMAND);
  if (connection < 0) return false;
  bool done = send_all(connection, program->modules) && send_all(connection, program->options) &&
              receive_all(connection, (Bytes){(char *)reply, sizeof *reply}) &&
              resize(&program->log, reply->log_size) && receive_all(connection, program->log) &&
              resize(&program->ptx, reply->ptx_size) && receive_all(connection, program->ptx);
  close(connection);
  return done;
}

static nvvmResult ask(Program *program) {
  static const char lost[] = "libnvvm: error: `heddle nvvm` did not start, or ended; see standard error";
  Reply reply;
  // The second try starts a new companion if the last one was killed.
  if (exchange(program, &reply) || exchange(program, &reply)) return reply.result;
  program->ptx.size = program->log.size = 0;
  if (!resize(&program->log, strlen(lost))) return NVVM_ERROR_OUT_OF_MEMORY;
  strcpy(program->log.data, lost);
  return NVVM_ERROR_COMPILATION;
}

static nvvmResult compile(Program *program, int count, const char **words) {
  if (!program) return NVVM_ERROR_INVALID_PROGRAM;
  for (int i = 0; i < count; i++) {
    if (!words || !words[i]) return NVVM_ERROR_INVALID_OPTION;
  }
  Bytes options = {0};
  bool whole = true;
  for (int i = 0; i < count; i++) whole &= append(&options, OPTION, words[i], strlen(words[i]));
  whole &= append(&options, END, "", 0);
  bool done = program->verified && options.size == program->options.size &&
              memcmp(options.data, program->options.data, options.size) == 0;
  free(program->options.data);
  program->options = options;
  program->verified = false;
  return !whole ? NVVM_ERROR_OUT_OF_MEMORY : done ? NVVM_SUCCESS : ask(program);
}

static Bytes result_of(const Program *program) { return program->verified ? (Bytes){0} : program->ptx; }

static nvvmResult get_size(Bytes text, size_t *size) {
  if (size) *size = text.size + 1;
  return NVVM_SUCCESS;
}

static nvvmResult get_text(Bytes text, char *buffer) {
  if (buffer && text.size) memcpy(buffer, text.data, text.size);
  if (buffer) buffer[text.size] = 0;
  return NVVM_SUCCESS;
}

static void set(int *place, int value) {
  if (place) *place = value;
}

EXPORT const char *nvvmGetErrorString(nvvmResult result) {
  static const char *const names[] = {RESULTS(AS_TEXT)};
  return (size_t)result < sizeof names / sizeof *names ? names[result] : "NVVM_ERROR not found";
}

// The versions are those of CUDA 13.0's library.
EXPORT nvvmResult nvvmVersion(int *major, int *minor) {
  set(major, 2);
  set(minor, 0);
  return NVVM_SUCCESS;
}

EXPORT nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor) {
  set(debug_major, 3);
  set(debug_minor, 2);
  return nvvmVersion(major, minor);
}

EXPORT nvvmResult nvvmCreateProgram(Program **program) {
  if (!program) return NVVM_ERROR_INVALID_PROGRAM;
  *program = calloc(1, sizeof **program);
  return *program ? NVVM_SUCCESS : NVVM_ERROR_OUT_OF_MEMORY;
}

EXPORT nvvmResult nvvmDestroyProgram(Program **program) {
  if (!program || !*program) return NVVM_ERROR_INVALID_PROGRAM;
  free((*program)->modules.data);
  free((*program)->options.data);
  free((*program)->log.data);
  free((*program)->ptx.data);
  free(*program);
  *program = NULL;
  return NVVM_SUCCESS;
}

EXPORT nvvmResult nvvmAddModuleToProgram(Program *program, const char *module, size_t size, const char *name) {
  return add(program, MODULE, module, size, name);
}

EXPORT nvvmResult nvvmLazyAddModuleToProgram(Program *program, const char *module, size_t size, const char *name) {
  return add(program, LAZY_MODULE, module, size, name);
}

EXPORT nvvmResult nvvmCompileProgram(Program *program, int count, const char **options) {
  return compile(program, count, options);
}

EXPORT nvvmResult nvvmVerifyProgram(Program *program, int count, const char **options) {
  nvvmResult result = compile(program, count, options);
  if (result == NVVM_SUCCESS) program->verified = true;
  return result == NVVM_ERROR_COMPILATION ? NVVM_ERROR_INVALID_IR : result;
}

EXPORT nvvmResult nvvmGetCompiledResultSize(Program *program, size_t *size) {
  return program ? get_size(result_of(program), size) : NVVM_ERROR_INVALID_PROGRAM;
}

EXPORT nvvmResult nvvmGetCompiledResult(Program *program, char *buffer) {
  return program ? get_text(result_of(program), buffer) : NVVM_ERROR_INVALID_PROGRAM;
}

EXPORT nvvmResult nvvmGetProgramLogSize(Program *program, size_t *size) {
  return program ? get_size(program->log, size) : NVVM_ERROR_INVALID_PROGRAM;
}

EXPORT nvvmResult nvvmGetProgramLog(Program *program, char *buffer) {
  return program ? get_text(program->log, buffer) : NVVM_ERROR_INVALID_PROGRAM;
}
