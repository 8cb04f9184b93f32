package dev.pintail.protocol.dag;

import dev.pintail.protocol.error.Origin;
import org.jspecify.annotations.Nullable;

/** One operator, with the id that other nodes know it by. */
public record Node(int id, Operator operator, @Nullable Origin origin) {}
