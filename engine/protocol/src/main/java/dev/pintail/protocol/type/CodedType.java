package dev.pintail.protocol.type;

import java.util.Optional;

/** A type that neither the kernel nor the file formats have. Each of its values is held as one of {@link #stored}. */
public sealed interface CodedType extends DataType
        permits TimeType, NanoTimestampType, CalendarIntervalType, VariantType {
    /** The first coded type that a type is or holds. */
    static Optional<CodedType> within(DataType type) {
        if (type instanceof ArrayType array) {
            return within(array.element());
        }
        if (type instanceof MapType map) {
            return within(map.key()).or(() -> within(map.value()));
        }
        if (type instanceof StructType struct) {
            return struct.fields().stream()
                    .flatMap(field -> within(field.type()).stream())
                    .findFirst();
        }
        return type instanceof CodedType coded ? Optional.of(coded) : Optional.empty();
    }
}
