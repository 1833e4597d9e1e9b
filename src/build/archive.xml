<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything that a machine with only a JRE needs. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.build.outputDirectory}/META-INF/THIRD-PARTY.txt</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>bin</directory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>conf/*</include>
        <include>docs/*</include>
        <include>jobs/*</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>nimbus.jar</include>
        <include>lib/*.jar</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
