/** Spares a {@code foreachBatch} function the planning of what it did in the last batch. Start at {@link BatchPlans}. */
@NullMarked
package dev.streambook.session.repeat;

import org.jspecify.annotations.NullMarked;
