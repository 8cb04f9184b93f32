package dev.pintail.connectors.decoded;

import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.Primitive;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that ORC and Avro lack, which Spark stores as integers with a note of their real type. */
public final class SparkTypes {
    /** The name of that note. */
    public static final String NOTE = "spark.sql.catalyst.type";

    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private static final Set<DataType> PLAIN = Set.of(
            Primitive.BOOLEAN,
            Primitive.TINYINT,
            Primitive.SMALLINT,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.DATE,
            Primitive.TIMESTAMP,
            Primitive.TIMESTAMP_NTZ);

    private SparkTypes() {}

    /** The interval that a note names, if it names one. */
    public static Optional<DataType> interval(@Nullable String note) {
        return Optional.ofNullable(note)
                .filter(name -> name.startsWith("interval "))
                .map(DataType::parse);
    }

    /** Whether both formats have a way to store values of a type, apart from the types within it. */
    public static boolean isStored(DataType type) {
        return !(type instanceof Primitive || type instanceof CodedType)
                || PLAIN.contains(type)
                || IntervalFields.of(type).isPresent();
    }

    /** Whether Spark stores this interval as months in 32 bits, and not as microseconds in 64. */
    public static boolean countsMonths(DataType interval) {
        return IntervalFields.of(interval).orElseThrow().first().countsMonths();
    }

    /** What Spark stores for one of the steps that the kernel counts a value of this type in. */
    public static long unit(DataType type) {
        return type == Primitive.DAY_INTERVAL ? MICROS_PER_DAY : 1;
    }
}
