<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sepia</groupId>
    <artifactId>sepia-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sepia-worker</artifactId>
  <description>The process that hosts workflows and activities.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-activities</artifactId>
    </dependency>
  </dependencies>
</project>
