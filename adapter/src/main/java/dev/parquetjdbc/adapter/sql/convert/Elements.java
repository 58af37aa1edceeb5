package dev.parquetjdbc.adapter.sql.convert;

import dev.parquetjdbc.adapter.sql.algebra.Types;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.Fault;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.type.RelDataType;

/** UNNEST with one column for each list, where Calcite's would spread out a struct's fields. */
final class Elements extends Uncollect {
  Elements(RelNode lists, boolean withOrdinality) {
    super(lists.getCluster(), lists.getTraitSet(), lists, withOrdinality, List.of());
  }

  static List<DataType> types(List<DataType> lists, boolean withOrdinality) {
    List<DataType> types = new ArrayList<>();
    for (DataType list : lists) {
      if (list.form() != DataType.Form.LIST) {
        throw Fault.TYPE_MISMATCH.error("UNNEST needs an array or a map, not %s", list);
      }
      types.add(list.element());
    }
    if (withOrdinality) {
      types.add(DataType.BIGINT);
    }
    return types;
  }

  @Override
  protected RelDataType deriveRowType() {
    return CatalogReader.rowType(
        types(
            input.getRowType().getFieldList().stream()
                .map(field -> Types.of(field.getType()))
                .toList(),
            withOrdinality));
  }

  @Override
  public RelNode copy(RelTraitSet traits, RelNode lists) {
    return new Elements(lists, withOrdinality);
  }
}
