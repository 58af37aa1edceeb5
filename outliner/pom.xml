<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.parquetjdbc</groupId>
    <artifactId>parquet-jdbc-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>outliner</artifactId>
  <description>A build step that keeps the JIT compiler from inlining code that runs once a batch.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.9.1</version>
    </dependency>
  </dependencies>
</project>
