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

  <artifactId>stepgrad-benchmarks</artifactId>
  <description>Times every feature through every interface. Run it with deploy/benchmark.</description>

  <dependencies>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-render</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-harness</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-mermaid</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-svg</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-html</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-latex</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-plugin-numpy</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
