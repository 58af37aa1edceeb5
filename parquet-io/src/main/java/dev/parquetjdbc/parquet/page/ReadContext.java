package dev.parquetjdbc.parquet.page;

import dev.parquetjdbc.parquet.fetch.ReadAhead;
import dev.parquetjdbc.parquet.io.ByteSource;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.memory.Reservation;
import dev.parquetjdbc.vectors.scan.ScanContext;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of one cursor's columns share. For one thread at a time.
 *
 * @param readAhead null unless the file is remote
 * @param memory counts their buffers, dictionaries and indexes
 * @param largestWholePage pages above this size are decompressed a part at a time
 * @param scratch lends the arrays of the current window
 */
public record ReadContext(
    ByteSource file,
    @Nullable ReadAhead readAhead,
    ScanContext scan,
    Reservation memory,
    Scratch scratch,
    boolean verifyChecksums,
    long largestWholePage) {}
