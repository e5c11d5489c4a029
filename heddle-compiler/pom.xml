<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>heddle-compiler</artifactId>
  <description>Compiles LLVM IR, as text or bitcode, to PTX.</description>
  <properties>
    <module.name>dev.heddle.compiler</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
