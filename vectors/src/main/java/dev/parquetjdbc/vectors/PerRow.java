package dev.parquetjdbc.vectors;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method that loops or allocates and yet runs for each row, so that the build's Outliner
 * leaves the JIT compiler free to inline it.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface PerRow {}
