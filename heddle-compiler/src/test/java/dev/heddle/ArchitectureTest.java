package dev.heddle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The house rules of the compiler: who may use whom, and what a library must not do. */
class ArchitectureTest {
  private static final List<String> STAGES = List.of("read", "link", "opt", "lower", "emit");
  private static final List<String> FOUNDATIONS =
      List.of("ir", "analysis", "fold", "intrinsic", "target", "diag", "util");

  private static final URL CLASSES =
      Heddle.class.getProtectionDomain().getCodeSource().getLocation();
  private static final JavaClasses COMPILER = new ClassFileImporter().importUrl(CLASSES);

  static Stream<String> parts() {
    return Stream.concat(STAGES.stream(), FOUNDATIONS.stream());
  }

  @ParameterizedTest
  @MethodSource("parts")
  void usesOnlyItselfAndTheFoundations(String part) {
    Stream<String> ours =
        Stream.concat(FOUNDATIONS.stream(), Stream.of(part)).map(ArchitectureTest::packages);
    classes()
        .that()
        .resideInAPackage(packages(part))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.concat(ours, Stream.of("java..", "org.jspecify..")).toArray(String[]::new))
        .check(COMPILER);
  }

  @Test
  void neitherPrintsNorExits() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("cli"), packages("run"))
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(COMPILER);
  }

  private static String packages(String part) {
    return "dev.heddle." + part + "..";
  }
}
