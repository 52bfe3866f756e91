<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that it builds wherever it is copied. -->
  <groupId>org.stepgrad</groupId>
  <artifactId>stepgrad-plugin-example</artifactId>
  <version>0.1.0</version>
  <description>A renderer to copy: every number of a computation as CSV.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <stepgrad.version>0.1.0</stepgrad.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-spi</artifactId>
      <version>${stepgrad.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.stepgrad</groupId>
      <artifactId>stepgrad-testkit</artifactId>
      <version>${stepgrad.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.0.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>csv</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive>
            <manifestEntries>
              <Stepgrad-SPI-Version>1</Stepgrad-SPI-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Outside Stepgrad's own build, the SPI and the testkit are the jars that a release puts in lib. -->
    <profile>
      <id>against-a-release</id>
      <activation>
        <file>
          <exists>${basedir}/lib/stepgrad-spi.jar</exists>
        </file>
      </activation>
      <properties>
        <stepgrad.lib>${project.basedir}/lib</stepgrad.lib>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.stepgrad</groupId>
          <artifactId>stepgrad-spi</artifactId>
          <version>${stepgrad.version}</version>
          <scope>system</scope>
          <systemPath>${stepgrad.lib}/stepgrad-spi.jar</systemPath>
        </dependency>
        <dependency>
          <groupId>org.stepgrad</groupId>
          <artifactId>stepgrad-testkit</artifactId>
          <version>${stepgrad.version}</version>
          <scope>system</scope>
          <systemPath>${stepgrad.lib}/stepgrad-testkit.jar</systemPath>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
