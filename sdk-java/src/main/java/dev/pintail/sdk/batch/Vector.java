package dev.pintail.sdk.batch;

import dev.pintail.protocol.type.DataType;
import java.util.List;

/**
 * One column of a batch, laid out as Arrow lays out its type, with no offset and with 32-bit positions. Every decimal takes
 * 128 bits, timestamps count microseconds, and intervals and {@code void} are the integers that the kernel holds them in.
 *
 * @param buffers little-endian, each from position zero. The first is the validity bitmap, empty if no value is null
 * @param children an array's elements, a struct's fields, or a map's one struct of keys and values
 */
public record Vector(
        DataType type, int length, int nullCount, List<java.nio.ByteBuffer> buffers, List<Vector> children) {}
