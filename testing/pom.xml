<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>heddle-testing</artifactId>
  <description>What the tests of several modules share.</description>
  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
  </dependencies>
</project>
