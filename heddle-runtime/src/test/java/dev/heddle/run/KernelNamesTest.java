package dev.heddle.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelNamesTest {
  private static final List<String> KERNELS =
      List.of(
          "_ZN2ns5scaleIfLi4EEEvPT_i",
          "_ZN2ns5scaleIdLi4EEEvPT_i",
          "_Z9scale_allPf",
          "_Z3addP5Point",
          "_Z4moveIN2ns3addEEvv",
          "plain");

  /** The spellings are those of GNU c++filt. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          _Z4idlev                          | idle()
          _ZL4copyPKfPfS1_m                 | copy(float const*, float*, float*, unsigned long)
          _ZN2ns5scaleIfLi4EEEvPT_i         | void ns::scale<float, 4>(float*, int)
          _Z1kI3BoxIjELb1ELln2EEvT_PS0_IS2_E | void k<Box<unsigned int>, true, -2l>(Box<unsigned int>, Box<Box<unsigned int> >*)
          _ZN12_GLOBAL__N_11kEN2ns1AERKS1_  | (anonymous namespace)::k(ns::A, ns::A const&)
          _Z4eachIZ4mainEUliE_EvT_          | void each<main::{lambda(int)#1}>(main::{lambda(int)#1})
          """)
  void spellsCppNames(String mangled, String spelling) {
    assertEquals(spelling, Demangler.demangle(mangled));
  }

  @Test
  void keepsWhatItCanOfOtherNames() {
    assertEquals("ns::k", Demangler.demangle("_ZN2ns1kIXplLi1ELi2EEEEvv"));
    assertEquals("_Z99", Demangler.demangle("_Z99"));
    assertEquals("k", Demangler.demangle("_Z1k" + "P".repeat(100_000) + "f"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plain                                 | 5
          lai                                   | 5
          void ns::scale<float, 4>(float *,int) | 0
          scale<double                          | 1
          scale                                 | 0 1
          _all                                  | 2
          add                                   | 3
          Point                                 | 3
          IdLi4                                 | 1
          """)
  void findsTheBestFits(String wanted, String places) {
    List<String> expected =
        List.of(places.split(" ")).stream()
            .map(place -> KERNELS.get(Integer.parseInt(place)))
            .toList();
    assertEquals(expected, KernelNames.matching(KERNELS, wanted));
  }
}
