package dev.heddle.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The house rules: who may use whom, how classes are named, and what a library must not do. */
class ArchitectureTest {
  /** The compiler's packages, as docs/architecture.md groups them. The root is the API too. */
  private static final List<String> DRIVERS = List.of("", "builder", "pipeline");

  private static final List<String> STAGES =
      List.of("read", "expand", "link", "legalize", "opt", "lower", "emit", "toolkit");
  private static final List<String> FOUNDATIONS =
      List.of(
          "ir",
          "print",
          "frontend",
          "analysis",
          "fold",
          "transform",
          "rewrite",
          "intrinsic",
          "target",
          "diag",
          "util");

  private static final JavaClasses COMPILER = modulesOf("Heddle");
  private static final JavaClasses RUNTIME = modulesOf("run.Device");
  private static final JavaClasses ALL =
      modulesOf("Heddle", "run.Device", "cli.Main", "testing.Tools", "bench.BuilderBenchmark");

  static Stream<String> stagesAndFoundations() {
    return Stream.concat(STAGES.stream(), FOUNDATIONS.stream());
  }

  @ParameterizedTest
  @MethodSource("stagesAndFoundations")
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
  void everyPackageOfTheCompilerHasItsLayer() {
    Set<String> known = Stream.concat(DRIVERS.stream(), stagesAndFoundations()).collect(toSet());
    Set<String> found =
        COMPILER.stream()
            .map(each -> each.getPackageName().replaceFirst("dev\\.heddle\\.?(\\w*).*", "$1"))
            .collect(toSet());
    assertEquals(known, found);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(ALL);
    slices().matching("dev.heddle.(*)..").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void everyPackageIsNullMarked() {
    Set<String> unmarked =
        ALL.stream()
            .map(JavaClass::getPackage)
            .filter(each -> !each.isAnnotatedWith(NullMarked.class))
            .map(each -> each.getName())
            .filter(name -> !name.endsWith(".jmh_generated"))
            .collect(toSet());
    assertEquals(Set.of(), unmarked);
  }

  @Test
  void theRuntimeSharesNoCodeWithTheCompiler() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(packages("run"), "java..", "org.jspecify..", "com.google.gson..")
        .check(RUNTIME);
  }

  /** A nested class is named through its outer one, and does not count. */
  @Test
  void noTwoClassesOfTheCompilerShareAName() {
    Map<String, List<JavaClass>> byName =
        COMPILER.stream()
            .filter(each -> each.isTopLevelClass() && !each.getName().endsWith("-info"))
            .collect(groupingBy(JavaClass::getSimpleName));
    byName.values().removeIf(named -> named.size() == 1);
    assertEquals(Map.of(), byName);
  }

  @Test
  void theCompilerNeitherPrintsNorExits() {
    noClasses()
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

  /** All classes of the modules that hold the named ones. */
  private static JavaClasses modulesOf(String... classes) {
    return new ClassFileImporter()
        .importLocations(Stream.of(classes).map(ArchitectureTest::moduleOf).toList());
  }

  private static Location moduleOf(String name) {
    Class<?> member = Class.forName(ArchitectureTest.class.getModule(), "dev.heddle." + name);
    URL code = member.getProtectionDomain().getCodeSource().getLocation();
    return Location.of(code);
  }
}
