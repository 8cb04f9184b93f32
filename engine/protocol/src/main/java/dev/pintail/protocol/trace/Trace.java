package dev.pintail.protocol.trace;

import java.util.List;

/**
 * Where a job's time went.
 *
 * @param id 32 hexadecimal digits, as in W3C Trace Context
 * @param spans in the order of a waterfall: each is followed by its descendants, and siblings are in order of their
 *     start. The first is the root, and is the only one whose parent is not among them
 * @param omittedSpans how many were left out to stay within {@link #MOST_SPANS}. Failed and slow ones are kept first
 */
public record Trace(String id, List<Span> spans, long omittedSpans) {
    public static final int MOST_SPANS = 1000;
}
