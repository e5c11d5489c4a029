package dev.heddle.cli;

/** The text of {@code --help}. */
final class Help {
  static final String TEXT =
      """
      Heddle compiles LLVM IR, as text or bitcode, to PTX.

      Usage:
        heddle [INPUT|-] [-o OUT|-] [options]   foo.ll gives foo.s; standard input gives standard output
        heddle --batch FILE|- [options]         one command line per line; answers each with ok or error
        heddle run MODULE ...                   run a kernel on the simulator or a GPU; see heddle run --help
        heddle replay DIR ...                   run a recorded launch again; see heddle replay --help
        heddle exec PROGRAM ...                 run a CUDA program on the simulator; see heddle exec --help
        heddle cc CLANG ARGUMENT...             run clang with Heddle as its device back end; see heddle cc --help
        heddle server status|stop               the background compiler, which makes later calls quick
        heddle --library-dir                    print the folder of libnvvm, libcuda and libcudart

      An option has one dash or two, and its value follows = or a space.

      Target:
        -mcpu=sm_NN                      the GPU (default: the module's, else sm_75)
        -mattr=+ptxNN                    the PTX version (default: the lowest that will do)
        -mtriple=TRIPLE                  replace the module's triple, such as nvptx64-nvidia-cuda
        -march=nvptx64                   the only architecture
        -nvptx-short-ptr                 32-bit pointers into shared, constant and local memory
        -O0 -O1 -O2 -O3                  how hard to optimise (default: 2; 3 is the same)
        --optimized-input=true|false     whether an optimiser has seen the module (default: a guess)
        -filetype=asm|obj|fatbin|null    write PTX, a cubin, a fat binary for -mcpu=sm_NN,sm_NN, or nothing
        -Xptxas OPTION[,OPTION...]       pass options to ptxas; may repeat

      Arithmetic and atomics:
        --fast-math                      approximate float arithmetic, as nvcc's --use_fast_math
        -fp-contract=on|fast|off         fast fuses any multiply and add; on only those marked
        -nvptx-fma-level=0|1|2           1 and 2 mean -fp-contract=fast
        -nvptx-prec-divf32=0|1|2|3       float division: approximate, full range, IEEE, IEEE without flushing
        -nvptx-prec-sqrtf32=true|false   exact or approximate float square roots
        -denormal-fp-math=MODE           ieee, preserve-sign, positive-zero or dynamic
        -denormal-fp-math-f32=MODE       the same for float alone; preserve-sign flushes to zero
        -nvvm-reflect-add=NAME=N         the value of __nvvm_reflect(NAME)
        -nvptx-allow-ftz-atomics=true    let an atomic float addition flush subnormal numbers
        --relaxed-atomicrmw              treat seq_cst atomicrmw as CUDA's relaxed atomicAdd

      Linking and checking:
        --link FILE                      take missing definitions from another module; may repeat
        --libdevice FILE                 NVIDIA's math library (default: the CUDA toolkit's)
        --no-libdevice                   do not look for the CUDA toolkit's
        --verify                         assemble the result with ptxas

      Other:
        --threads N                      threads to use (default: 1, or every core for --batch)
        --print-after=PASS|all           print the IR after a pass, on standard error
        --time-passes                    print each pass's time, on standard error
        --verify-each                    check the IR after every pass
        --passes=PASS,...                run these passes in place of the level's
        @FILE                            more arguments, one per line
        --persistent_worker              serve Bazel's JSON worker protocol
        --help, --version

      Environment: HEDDLE_FLAGS (more options), HEDDLE_OPTS (options for the JVM),
        HEDDLE_SERVER=off (no background compiler), CUDA_HOME.
      Exit status: 0 on success, 1 for bad input or options, 70 for a bug in Heddle.
      """;

  private Help() {}
}
