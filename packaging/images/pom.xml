<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, because Jib would put the parent's dependencies in the images. -->
  <groupId>dev.pintail</groupId>
  <artifactId>pintail-images</artifactId>
  <version>0.1.0-SNAPSHOT</version>

  <description>Packs the layers that bin/images has laid out. That script sets the image.* properties.</description>

  <properties>
    <layers>${project.build.directory}/layers</layers>
    <pintail>/opt/pintail</pintail>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <from>
            <image>${image.base}</image>
            <platforms>
              <platform>
                <os>linux</os>
                <architecture>${image.architecture}</architecture>
              </platform>
            </platforms>
          </from>
          <container>
            <user>65532:65532</user>
            <workingDirectory>/tmp</workingDirectory>
            <environment>
              <HOME>/tmp</HOME>
              <LC_ALL>C.UTF-8</LC_ALL>
              <!-- With an arena for each thread, glibc keeps freed memory and the process outgrows its limit. -->
              <MALLOC_ARENA_MAX>2</MALLOC_ARENA_MAX>
            </environment>
          </container>
          <!-- Both images have these layers, so a registry or a node keeps them once. -->
          <extraDirectories>
            <paths>
              <path>
                <from>${layers}/executor-libraries</from>
                <into>${pintail}</into>
              </path>
              <path>
                <from>${layers}/executor</from>
                <into>${pintail}</into>
              </path>
            </paths>
          </extraDirectories>
        </configuration>
        <executions>
          <execution>
            <id>executor</id>
            <configuration>
              <to>
                <image>${image.registry}/pintail-executor:${image.tag}</image>
              </to>
              <outputPaths>
                <tar>${image.folder}/executor.tar</tar>
              </outputPaths>
              <container>
                <entrypoint>
                  <word>java</word>
                  <word>@${pintail}/executor/jvm.options</word>
                  <word>-jar</word>
                  <word>${pintail}/executor/pintail-executor.jar</word>
                </entrypoint>
              </container>
            </configuration>
          </execution>
          <execution>
            <id>control-plane</id>
            <configuration>
              <to>
                <image>${image.registry}/pintail-control-plane:${image.tag}</image>
              </to>
              <outputPaths>
                <tar>${image.folder}/control-plane.tar</tar>
              </outputPaths>
              <container>
                <entrypoint>
                  <word>java</word>
                  <word>@${pintail}/control-plane/jvm.options</word>
                  <word>-jar</word>
                  <word>${pintail}/control-plane/quarkus-run.jar</word>
                </entrypoint>
                <ports>
                  <port>7420</port>
                </ports>
                <environment>
                  <PINTAIL_HOST>0.0.0.0</PINTAIL_HOST>
                  <PINTAIL_HOME>/tmp/pintail</PINTAIL_HOME>
                  <PINTAIL_EXECUTOR_HOME>${pintail}/executor</PINTAIL_EXECUTOR_HOME>
                  <PINTAIL_SDK_HOME>${pintail}/sdk</PINTAIL_SDK_HOME>
                </environment>
              </container>
              <extraDirectories>
                <paths combine.children="append">
                  <path>
                    <from>${layers}/control-plane-libraries</from>
                    <into>${pintail}</into>
                  </path>
                  <path>
                    <from>${layers}/control-plane</from>
                    <into>${pintail}</into>
                  </path>
                </paths>
              </extraDirectories>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
