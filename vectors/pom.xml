<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.parquetjdbc</groupId>
    <artifactId>parquet-jdbc-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>vectors</artifactId>
  <description>Column types, vectors, batches, predicates and the memory budget.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>outline</id>
            <phase>process-classes</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
