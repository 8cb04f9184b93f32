package dev.pintail.executor.kernel;

import dev.pintail.functions.Catalogue;
import dev.pintail.functions.JavaFunction;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.Primitive;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Lets one kernel call the catalogue's Java functions. */
final class JavaFunctions {
    private static final Pattern NAME = Pattern.compile("pintail_\\w+");
    private static final String FAILED = "a Java function failed";

    private final Connection connection;
    private final Set<String> seen = new HashSet<>();
    private volatile @Nullable RuntimeException lastFailure;

    JavaFunctions(Connection connection) {
        this.connection = connection;
    }

    /** Registers the functions that a statement names. */
    void registerFor(String sql) throws SQLException {
        Set<String> names = NAME.matcher(sql)
                .results()
                .map(MatchResult::group)
                .filter(seen::add)
                .collect(Collectors.toSet());
        if (names.isEmpty()) {
            return;
        }
        for (String name : names) {
            Optional<JavaFunction> function = Catalogue.javaFunction(name);
            if (function.isPresent()) {
                register(function.get());
            }
        }
        // The driver would otherwise remember every registration for as long as the process lives.
        DuckDBDriver.clearFunctionsRegistry();
    }

    /** The exception behind a kernel error. One that the kernel ignored, as when it folds constants, is not blamed. */
    Optional<Throwable> causeOf(String kernelMessage) {
        return kernelMessage.contains(FAILED) ? Optional.ofNullable(lastFailure) : Optional.empty();
    }

    private void register(JavaFunction function) throws SQLException {
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
            builder.withName(function.name())
                    .withParameters(function.parameters().stream()
                            .map(JavaFunctions::columnType)
                            .toArray(DuckDBColumnType[]::new))
                    .withReturnType(columnType(function.type()))
                    .withVectorizedFunction((arguments, results) -> apply(function, arguments, results))
                    .register(connection);
        }
    }

    private void apply(JavaFunction function, DuckDBDataChunkReader arguments, DuckDBWritableVector results) {
        DuckDBReadableVector[] columns =
                new DuckDBReadableVector[function.parameters().size()];
        Arrays.setAll(columns, arguments::vector);
        try {
            for (long row = 0; row < arguments.rowCount(); row++) {
                if (function.body() instanceof JavaFunction.OnLong body && !columns[0].isNull(row)) {
                    results.setLong(row, body.applyAsLong(columns[0].getLong(row)));
                } else {
                    write(results, row, applyToRow(function, columns, row));
                }
            }
        } catch (RuntimeException e) {
            lastFailure = e;
            throw new IllegalStateException(FAILED, e);
        }
    }

    private static @Nullable Object applyToRow(JavaFunction function, DuckDBReadableVector[] columns, long row) {
        List<Object> values = new ArrayList<>(columns.length);
        for (DuckDBReadableVector column : columns) {
            if (column.isNull(row)) {
                return null;
            }
            values.add(read(column, row));
        }
        return function.body().apply(values);
    }

    private static Object read(DuckDBReadableVector column, long row) {
        return switch (column.getType()) {
            case BOOLEAN -> column.getBoolean(row);
            case INTEGER -> column.getInt(row);
            case BIGINT -> column.getLong(row);
            case FLOAT -> column.getFloat(row);
            case DOUBLE -> column.getDouble(row);
            default -> column.getString(row);
        };
    }

    private static void write(DuckDBWritableVector results, long row, @Nullable Object result) {
        switch (result) {
            case null -> results.setNull(row);
            case Boolean value -> results.setBoolean(row, value);
            case Integer value -> results.setInt(row, value);
            case Long value -> results.setLong(row, value);
            case Float value -> results.setFloat(row, value);
            case Double value -> results.setDouble(row, value);
            default -> results.setString(row, (String) result);
        }
    }

    private static DuckDBColumnType columnType(Primitive type) {
        return DuckDBColumnType.valueOf(KernelSql.type(type));
    }
}
