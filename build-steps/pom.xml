<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.parquetjdbc</groupId>
    <artifactId>parquet-jdbc-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>build-steps</artifactId>
  <description>Steps of the build that make compiled classes quicker to start and to warm up.</description>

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
