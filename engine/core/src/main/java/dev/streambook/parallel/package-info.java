/** Work on spare processors, with results that come back in order. */
@NullMarked
package dev.streambook.parallel;

import org.jspecify.annotations.NullMarked;
