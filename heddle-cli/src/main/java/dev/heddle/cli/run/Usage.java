package dev.heddle.cli.run;

/** The text of each command's {@code --help}. */
public final class Usage {
  /** The options of every command that runs kernels. */
  public static final String DEVICE =
      """
        --stack BYTES            each thread's stack for recursion and alloca (default: 1024)
        --heap BYTES             the heap of device malloc (default: 8388608)
        --time                   print the kernel's time, on standard error
        --check-races            report data races (simulator)
        --same-value-races       the same, and two stores of one value count too (simulator)
        --weak-memory            let loads get older values, as PTX allows (simulator)
        --schedule SEED          pick another interleaving of the threads (simulator)
        --stats                  print instruction and memory counts, on standard error (simulator)
        --time-limit SECONDS     stop a longer launch, and say where its threads are (simulator)
        --instruction-limit N    the same after N instructions of warps (simulator)
        --shared-layout strict|ptxas
                                 where shared variables lie: apart, or as on a GPU (simulator)
        --host-threads N         threads that run blocks (simulator; default: one for each core)
      """;

  private static final String SHARED =
      """
        --cluster X[,Y,Z]        blocks in each cluster (default: the kernel's own size, or 1)
        --shared BYTES           dynamic shared memory in each block
        --device cpu|sass|gpu    the simulator (default), the same on ptxas's code, or a GPU
      """
          + DEVICE;

  private static final String END =
      """

      A module is PTX or LLVM IR; for IR, the compile options of heddle --help apply.
      A TYPE is i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32 or f64.
      """;

  static final String RUN =
      """
      Usage: heddle run MODULE --kernel K --grid X[,Y,Z] --block X[,Y,Z] [options] [ARG...]

        --kernel K               the kernel's name, its C++ name, or a unique part of either;
                                 not needed if the module has only one
      """
          + SHARED
          + """
            --then                   start another launch, with its own kernel, shape and ARGs
            --record DIR             save the launch and its memory for heddle replay
            --set VARIABLE=BUFFER    fill a variable of the module before the launch
            --print NAME[:TYPE]      print a buffer or a variable after the launch
            --save NAME[:TYPE]=FILE  save one: as a NumPy array if FILE ends in .npy, else raw

          One ARG for each parameter of the kernel:
            42  -1.5  f16:0.5        a number, of the parameter's type or of the one given
            [NAME=]BUFFER            a pointer to a new buffer; unnamed, argument 2 is called arg2
            @NAME[+BYTES]            a pointer into an earlier buffer or a variable
            struct:FIELD,...         a struct by value; a FIELD is TYPE:NUMBER, a pointer, pad:BYTES,
                                     array:BUFFER, or a last ... for zeros to the end
            packed:FIELD,...         the same without alignment
            tensormap:BOX[:swizzle32|64|128][:nan]:POINTER
                                     a tensor map of a whole buffer, with boxes such as 64x32

          A BUFFER, where SHAPE is a count such as 1024 or 32x32:
            zeros:TYPE:SHAPE   iota:TYPE:SHAPE   random:TYPE:SHAPE[:SEED]
            uniform:TYPE:SHAPE[:LOW..HIGH]   rising:TYPE:SHAPE:LOW..HIGH
            values:TYPE:A,B,...   repeat:TYPE:SHAPE:A,B,...   npy:FILE   raw:TYPE:FILE
          """
          + END
          + "A fault or a race exits with status 1.\n";

  static final String REPLAY =
      """
      Usage: heddle replay DIR [options]

        --verify                 compare memory afterwards with the recording, bit for bit
        --tolerance REL[,ABS]    verify, and let a float be ABS + REL * |recorded| away
        --type NAME=TYPE         compare a buffer or a variable as elements of TYPE
        --module MODULE          run another module's kernel of the same name
        --grid X[,Y,Z]           another grid
        --block X[,Y,Z]          another block
      """
          + SHARED
          + END
          + "A fault, a race or a difference exits with status 1.\n";

  private Usage() {}
}
