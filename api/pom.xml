<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sepia</groupId>
    <artifactId>sepia-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sepia-api</artifactId>
  <description>The process that serves REST and mounts the gateway.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-workflows</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sepia</groupId>
      <artifactId>sepia-gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security-oauth2-resource-server</artifactId>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springdoc</groupId>
      <artifactId>springdoc-openapi-starter-webmvc-api</artifactId>
    </dependency>
  </dependencies>
</project>
