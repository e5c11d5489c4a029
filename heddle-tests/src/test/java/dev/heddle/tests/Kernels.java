package dev.heddle.tests;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** What tests of lowered code need to compile IR and to pass it integers of any width. */
public final class Kernels {
  private Kernels() {}

  public static String compile(String ir, Options options) {
    return new Heddle().compile(Source.of("test.ll", ir), options).text();
  }

  public static Buffer upload(Device device, List<BigInteger> values, int bits) {
    int size = bits / 8;
    byte[] bytes = new byte[values.size() * size];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = values.get(i / size).shiftRight(i % size * 8).byteValue();
    }
    return device.upload(bytes);
  }

  /** The buffer as unsigned integers. */
  public static List<BigInteger> download(Buffer buffer, int bits) {
    byte[] bytes = buffer.toByteArray();
    List<BigInteger> values = new ArrayList<>();
    for (int end = bits / 8; end <= bytes.length; end += bits / 8) {
      byte[] highestFirst = new byte[bits / 8];
      for (int i = 0; i < highestFirst.length; i++) {
        highestFirst[i] = bytes[end - 1 - i];
      }
      values.add(new BigInteger(1, highestFirst));
    }
    return values;
  }
}
