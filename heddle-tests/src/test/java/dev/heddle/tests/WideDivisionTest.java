package dev.heddle.tests;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the division routines against BigInteger, on digits that stress their estimates. */
class WideDivisionTest {
  private static final int BLOCKS = 16;
  private static final int THREADS = 256;
  private static final long[] DIGITS = {0, 0, 1, 0x7FFF_FFFFL, 0x8000_0000L, 0xFFFF_FFFFL};

  private static final String KERNEL =
      """
      define ptx_kernel void @k(ptr %dividends, ptr %divisors) {
        %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
        %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %first = mul i32 %block, 256
        %index = add i32 %first, %thread
        %x.at = getelementptr [BYTES x i8], ptr %dividends, i32 %index
        %y.at = getelementptr [BYTES x i8], ptr %divisors, i32 %index
        %x = load TYPE, ptr %x.at, align 4
        %y = load TYPE, ptr %y.at, align 4
        %quotient = udiv TYPE %x, %y
        %remainder = urem TYPE %x, %y
        store TYPE %quotient, ptr %x.at, align 4
        store TYPE %remainder, ptr %y.at, align 4
        ret void
      }
      """;

  @ParameterizedTest
  @ValueSource(ints = {96, 128, 192, 256, 544})
  void agreesWithBigInteger(int bits) {
    Random random = new Random(bits);
    List<BigInteger> dividends = samples(bits, random).limit(BLOCKS * THREADS).toList();
    List<BigInteger> divisors =
        samples(bits, random).map(ONE::max).limit(dividends.size()).toList();
    String ir = KERNEL.replace("TYPE", "i" + bits).replace("BYTES", Integer.toString(bits / 8));
    try (Device device = Device.simulator()) {
      Buffer left = Kernels.upload(device, dividends, bits);
      Buffer right = Kernels.upload(device, divisors, bits);
      device
          .load(Kernels.compile(ir, Options.defaults()))
          .kernel("k")
          .launch(Launch.of(BLOCKS, THREADS), left, right);
      List<BigInteger> quotients = Kernels.download(left, bits);
      List<BigInteger> remainders = Kernels.download(right, bits);
      for (int i = 0; i < dividends.size(); i++) {
        assertEquals(
            List.of(dividends.get(i).divideAndRemainder(divisors.get(i))),
            List.of(quotients.get(i), remainders.get(i)),
            dividends.get(i) + " / " + divisors.get(i));
      }
    }
  }

  private static Stream<BigInteger> samples(int bits, Random random) {
    return Stream.generate(() -> {
      BigInteger value = BigInteger.ZERO;
      for (int i = 0; i < bits / 32; i++) {
        int pick = random.nextInt(DIGITS.length + 3);
        long digit = pick < DIGITS.length ? DIGITS[pick] : random.nextLong(1L << 32);
        value = value.shiftLeft(32).add(BigInteger.valueOf(digit));
      }
      return value.shiftRight(random.nextBoolean() ? 0 : random.nextInt(bits));
    });
  }
}
