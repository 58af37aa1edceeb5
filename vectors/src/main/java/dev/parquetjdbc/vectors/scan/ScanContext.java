package dev.parquetjdbc.vectors.scan;

import dev.parquetjdbc.vectors.Cancellation;
import dev.parquetjdbc.vectors.memory.MemoryBudget;

/** What a scan draws on and reports to. */
public record ScanContext(MemoryBudget memory, ScanCounters counters, Cancellation cancellation) {}
