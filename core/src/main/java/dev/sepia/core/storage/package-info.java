/** How records reach PostgreSQL: ids, column types, paging, locks, and the notifications that wake other processes. */
@NullMarked
package dev.sepia.core.storage;

import org.jspecify.annotations.NullMarked;
