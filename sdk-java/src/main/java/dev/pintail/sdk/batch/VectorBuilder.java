package dev.pintail.sdk.batch;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;

/** Builds a vector value by value, and then the next one in the same memory. */
public final class VectorBuilder {
    private final DataType type;
    private final Layout layout;
    private final List<VectorBuilder> children;
    /** Written only as far as the last null, so that other values cost nothing here. */
    private final GrowingBuffer validity = new GrowingBuffer();

    private final GrowingBuffer values = new GrowingBuffer();
    private final GrowingBuffer bytes = new GrowingBuffer();
    private int length;
    private int nullCount;

    public VectorBuilder(DataType type) {
        this.type = type;
        layout = Layout.of(type);
        children = Layout.children(type).stream()
                .map(child -> new VectorBuilder(child.type()))
                .toList();
        clear();
    }

    public DataType type() {
        return type;
    }

    /** Builders of {@link Vector#children}. */
    public List<VectorBuilder> children() {
        return children;
    }

    public void addNull() {
        validity.padTo(length / Byte.SIZE + 1, 0xFF);
        validity.flipBit(length);
        nullCount++;
        switch (layout) {
            case BIT -> addBoolean(false);
            case BYTES -> endBytes();
            case LIST -> endNested();
            case STRUCT -> {
                children.forEach(VectorBuilder::addNull);
                endNested();
            }
            default -> values.padTo(++length * layout.width, 0);
        }
    }

    public void addBoolean(boolean value) {
        values.padTo(length / Byte.SIZE + 1, 0);
        if (value) {
            values.flipBit(length);
        }
        length++;
    }

    /**
     * Adds what {@link VectorReader#longAt} reads.
     *
     * @throws PintailException if the type is too narrow for it
     */
    public void addLong(long value) {
        if (layout == Layout.INT64) {
            values.addLong(value);
        } else if (layout == Layout.INT32 && value == (int) value) {
            values.addInt((int) value);
        } else if (layout == Layout.INT16 && value == (short) value) {
            values.addByte((int) value);
            values.addByte((int) value >> Byte.SIZE);
        } else if (layout == Layout.INT8 && value == (byte) value) {
            values.addByte((int) value);
        } else if (layout == Layout.BIT) {
            addBoolean(value != 0);
            return;
        } else {
            throw doesNotFit(value);
        }
        length++;
    }

    /** Adds a float or a double. */
    public void addDouble(double value) {
        if (layout == Layout.DOUBLE) {
            values.addLong(Double.doubleToRawLongBits(value));
        } else {
            values.addInt(Float.floatToRawIntBits((float) value));
        }
        length++;
    }

    /**
     * Adds a decimal, never rounding it.
     *
     * @throws PintailException if it would lose digits
     */
    public void addDecimal(BigDecimal value) {
        DecimalType decimal = (DecimalType) type.stored();
        BigDecimal exact = value.scale() > decimal.scale() ? value.stripTrailingZeros() : value;
        long wholeDigits = exact.signum() == 0 ? 0 : (long) exact.precision() - exact.scale();
        if (exact.scale() > decimal.scale() || wholeDigits > decimal.precision() - decimal.scale()) {
            throw doesNotFit(value);
        }
        BigInteger unscaled =
                exact.setScale(decimal.scale(), RoundingMode.UNNECESSARY).unscaledValue();
        long low = unscaled.longValue();
        values.addLong(low);
        values.addLong(
                unscaled.bitLength() < Long.SIZE
                        ? low >> 63
                        : unscaled.shiftRight(Long.SIZE).longValue());
        length++;
    }

    /** Adds a string as UTF-8, in which half of a surrogate pair becomes a question mark. */
    public void addString(String value) {
        bytes.addUtf8(value);
        endBytes();
    }

    public void addBytes(byte[] source, int offset, int count) {
        bytes.add(source, offset, count);
        endBytes();
    }

    /** Adds an array, a map or a struct, made of what the children were given since the last one. */
    public void endNested() {
        if (layout == Layout.LIST) {
            values.addInt(children.get(0).length);
        }
        length++;
    }

    /** The values so far. They share this builder's memory, so they are valid until it is next changed. */
    public Vector build() {
        validity.padTo(nullCount == 0 ? 0 : (length + Byte.SIZE - 1) / Byte.SIZE, 0xFF);
        List<ByteBuffer> buffers = List.of(validity.view(), values.view(), bytes.view());
        List<Vector> built = children.stream().map(VectorBuilder::build).toList();
        return new Vector(type, length, nullCount, buffers.subList(0, layout.buffers()), built);
    }

    public void clear() {
        length = 0;
        nullCount = 0;
        validity.clear();
        values.clear();
        bytes.clear();
        children.forEach(VectorBuilder::clear);
        if (layout == Layout.BYTES || layout == Layout.LIST) {
            values.addInt(0);
        }
    }

    long sizeInBytes() {
        long size = (long) values.size() + bytes.size();
        for (int i = 0; i < children.size(); i++) {
            size += children.get(i).sizeInBytes();
        }
        return size;
    }

    private void endBytes() {
        values.addInt(bytes.size());
        length++;
    }

    private PintailException doesNotFit(Object value) {
        return new PintailException(
                ErrorCode.ARITHMETIC_OVERFLOW,
                value + " does not fit in " + type.typeName() + " without losing digits");
    }
}
