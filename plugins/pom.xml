<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.stepgrad</groupId>
    <artifactId>stepgrad</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>stepgrad-plugins</artifactId>
  <packaging>pom</packaging>
  <description>What the bundled renderers and their libraries have in common.</description>

  <dependencies>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>sees-only-the-document</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>A plugin sees the SPI and the plugin libraries, never the engine or another plugin.</message>
                  <excludes>
                    <exclude>org.stepgrad:*:*:*:compile</exclude>
                    <exclude>org.stepgrad:*:*:*:runtime</exclude>
                  </excludes>
                  <includes>
                    <include>org.stepgrad:stepgrad-spi</include>
                    <include>org.stepgrad:stepgrad-views</include>
                    <include>org.stepgrad:stepgrad-drawing</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
