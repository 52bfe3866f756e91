<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.stepgrad</groupId>
    <artifactId>stepgrad</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>stepgrad-engine-app</artifactId>
  <description>The engine as a service.</description>

  <dependencies>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-http</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
