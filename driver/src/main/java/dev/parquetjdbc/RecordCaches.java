package dev.parquetjdbc;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Works around Java 17, whose static method handles behind records' {@code equals}, {@code
 * hashCode} and {@code toString} each cache the latest type they were adapted to, and so keep its
 * class loader alive.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Displaces the driver's types from those caches with one of the JDK's. */
  static void release() {
    for (String method : List.of("equals", "hashCode", "toString")) {
      try {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(),
            method,
            MethodHandle.class,
            String.class,
            "value",
            MethodHandles.identity(String.class));
      } catch (Throwable refused) {
        // Only a later Java could refuse a class that is no record, and it has no such caches.
        return;
      }
    }
  }
}
