<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!--
    One profile for each peer, which writes that peer's class path to ../target/NAME.classpath.
    There is no parent, so that a peer runs with the library versions that it was released with.
  -->
  <groupId>dev.pintail</groupId>
  <artifactId>pintail-benchmark-peers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <defaultGoal>dependency:build-classpath</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <outputFile>${project.basedir}/../target/${peer}.classpath</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark</id>
      <properties>
        <peer>spark</peer>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.13</artifactId>
          <version>4.3.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>comet</id>
      <properties>
        <peer>comet</peer>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.13</artifactId>
          <version>4.1.4</version>
        </dependency>
        <dependency>
          <groupId>org.apache.datafusion</groupId>
          <artifactId>comet-spark-spark4.1_2.13</artifactId>
          <version>1.2.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
