package dev.parquetjdbc.adapter.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class InspectionTest extends Folders {
  @Test
  void describeGivesSqlAndParquetTypes() {
    write("t/k=1/a.parquet", "1.5::FLOAT v");
    write("t/k=2/a.parquet", "1.5::DOUBLE v");
    Catalog catalog = catalog();

    assertThat(
            rows(
                catalog.describe(table(catalog, "t")),
                "column_name",
                "column_type",
                "parquet_type"))
        .containsExactly("v|DOUBLE|FLOAT | DOUBLE", "k|BIGINT|partition");
  }

  @Test
  void functionsTakeATableOrAPath() {
    write(
        "t/a.parquet",
        "range id FROM range(4096)",
        "ROW_GROUP_SIZE 2048",
        "COMPRESSION zstd",
        "KV_METADATA {owner: 'sales'}");
    Catalog catalog = catalog();

    assertThat(rows(call(catalog, "parquet_schema", "t.a"), "column_name", "physical_type"))
        .containsExactly("id|INT64");
    assertThat(rows(call(catalog, "parquet_metadata", "t/*.parquet")))
        .containsExactly("t/a.parquet|owner|sales");
    assertThat(
            rows(
                call(catalog, "parquet_row_groups", "t"),
                "row_group",
                "codec",
                "min_value",
                "max_value"))
        .containsExactly("0|ZSTD|0|2047", "1|ZSTD|2048|4095");
  }

  @Test
  void theListOfFilesShowsWhichAreDamaged() throws IOException {
    write("t/1.parquet", "1 id");
    writeText("t/2.parquet", "");

    assertThat(rows(call(catalog(), "parquet_files", "t"), "file", "row_count", "error"))
        .satisfiesExactly(
            good -> assertThat(good).isEqualTo("1.parquet|1|null"),
            bad -> assertThat(bad).startsWith("2.parquet|null|").contains("0 bytes"));
  }
}
