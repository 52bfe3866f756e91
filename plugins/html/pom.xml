<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.stepgrad</groupId>
    <artifactId>stepgrad-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>stepgrad-plugin-html</artifactId>
  <description>A self-contained page with the trace and the graph.</description>

  <dependencies>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-views</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-drawing</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>katex</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-harness</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
