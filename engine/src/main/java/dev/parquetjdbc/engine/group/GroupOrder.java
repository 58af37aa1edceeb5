package dev.parquetjdbc.engine.group;

/** The order of a stage's groups. Within a hash partition it is that in which they first appear. */
enum GroupOrder {
  /** Nothing can show it. */
  ANY,

  /** As they first appear if they are few, and otherwise by partition. */
  BY_NUMBER_OF_GROUPS,

  /** By partition however few, since their number depends on memory and timing. */
  BY_PARTITION
}
