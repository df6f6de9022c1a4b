<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sepia</groupId>
    <artifactId>sepia-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sepia-cli</artifactId>
  <description>The sepia command and the distribution.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
