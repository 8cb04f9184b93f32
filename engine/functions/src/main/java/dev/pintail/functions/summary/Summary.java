package dev.pintail.functions.summary;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate that is written in Java. Its state is a value that the kernel can hold, and no argument is null. */
public interface Summary {
    /** The state for some of a group's values, or null if none of them counts. */
    @Nullable
    Object gather(List<?> values);

    /** The state for all the values behind one or more states. */
    Object merge(List<?> states);

    default Object finish(Object state) {
        return state;
    }

    /** The result for a group that has no state. */
    default @Nullable Object empty() {
        return gather(List.of());
    }
}
