package dev.parquetjdbc.engine;

import dev.parquetjdbc.engine.explain.PlanText;
import dev.parquetjdbc.engine.explain.Profile;
import dev.parquetjdbc.engine.expr.Environment;
import dev.parquetjdbc.engine.pipeline.Resources;
import dev.parquetjdbc.engine.plan.Plan;
import dev.parquetjdbc.engine.table.TableSource;
import dev.parquetjdbc.vectors.BatchStream;
import java.util.List;

/** A plan with the tables and values that one run of it uses. */
public record Query(Plan plan, List<TableSource> tables, Environment environment) {
  /** The rows, which borrow nothing but the latest batch. Close the stream to end the run. */
  public BatchStream run(Resources resources) {
    return new QueryRun(this, resources, null).rows();
  }

  /** The plan as indented lines, with what is pushed into each scan. */
  public List<String> explain() {
    return PlanText.of(plan, environment, null);
  }

  /** Runs the plan and explains it with each operator's rows and time and each scan's counts. */
  public List<String> explainAnalyze(Resources resources) {
    Profile profile = new Profile();
    new QueryRun(this, resources, profile).rows().forEach(batch -> {});
    return PlanText.of(plan, environment, profile);
  }
}
