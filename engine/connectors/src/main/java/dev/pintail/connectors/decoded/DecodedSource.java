package dev.pintail.connectors.decoded;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.pintail.connectors.format.Errands;
import dev.pintail.connectors.format.FedScan;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.RowReader;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.format.Widening;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a format that Java decodes. Executors also describe its files, so the control plane needs none of the format's
 * libraries, and an executor loads them only when it meets such a file.
 */
public final class DecodedSource implements SourceFormat {
    private static final String DESCRIBE = "describe";
    private static final int FILES_PER_TASK = 64;
    /** What Hive calls a file's columns when only its catalogue has their names. */
    private static final Pattern UNNAMED = Pattern.compile("_col\\d+");

    private static final String DECLARED = "declared";

    private final Storage storage;
    private final String format;
    private final String title;
    private final Decoder.Opener opener;
    private final Memo<List<Object>, DecodedTable> tables =
            new Memo<>((_, table) -> table.parts().heapBytes());

    /** What an executor says of a file. */
    private record Description(
            List<Field> schema, Map<String, Integer> charLengths, long rows, List<ByteRange> parts) {}

    /** The title is the format's name in messages. */
    public DecodedSource(Storage storage, String title, Decoder.Opener opener) {
        this.storage = storage;
        this.format = title.toLowerCase(Locale.ROOT);
        this.title = title;
        this.opener = opener;
    }

    @Override
    public Table table(Source source, List<StoredFile> found, Probe probe) {
        var _ = new Options("reading " + title, source.options(), List.of("mergeSchema")).flag("mergeSchema");
        List<StoredFile> files = TextTable.nonEmpty(found);
        if (files.isEmpty() && source.schema().isEmpty()) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    "The " + title + " files at " + source.path()
                            + " are empty, so they have no columns. Give a schema");
        }
        return tables.of(List.of(source, files), () -> table(source.schema(), files, describe(files, probe)));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        if (Errands.of(scan).isPresent()) {
            return FedScan.of(
                    scan,
                    splits,
                    DataSize.ZERO,
                    (split, _) -> Errands.reply(() -> describe(Splits.file(split)), () -> {}));
        }
        boolean remote = Splits.file(splits.getFirst()).location() instanceof Location.S3;
        return FedScan.of(scan, splits, remote ? Splits.size(splits) : DataSize.ZERO, (split, _) -> read(scan, split));
    }

    private List<Description> describe(List<StoredFile> files, Probe probe) {
        List<Split> whole = files.stream()
                .map(file -> Splits.of(file, 0, file.size().bytes(), file.size()))
                .toList();
        return files.isEmpty()
                ? List.of()
                : Errands.run(probe, format, DESCRIBE, Map.of(), Lists.partition(whole, FILES_PER_TASK)).stream()
                        .map(reply -> Json.read(reply, Description.class))
                        .toList();
    }

    private String describe(StoredFile file) {
        return decoding(file, () -> {
            Decoder decoder = opener.open(new FileBytes(storage, file));
            Schemas.badName(decoder.schema()).ifPresent(problem -> {
                throw new PintailException(ErrorCode.UNSUPPORTED, file.location() + " has " + problem);
            });
            return Json.write(
                    new Description(decoder.schema(), decoder.charLengths(), decoder.rows(), decoder.parts()));
        });
    }

    private DecodedTable table(List<Field> declared, List<StoredFile> files, List<Description> descriptions) {
        List<Field> schema = declared;
        List<Split> splits = new ArrayList<>();
        Set<List<Field>> seen = new HashSet<>();
        for (int position = 0; position < files.size(); position++) {
            StoredFile file = files.get(position);
            List<Field> own = named(descriptions.get(position).schema(), declared);
            if (seen.add(own)) {
                List<Field> known = schema;
                schema = declared.isEmpty()
                        ? Widening.merge(known, own).orElseThrow(() -> misfit(file, own, known))
                        : declared;
                var _ = conversion(file, own, schema);
            }
            descriptions
                    .get(position)
                    .parts()
                    .forEach(
                            part -> splits.add(Splits.of(file, part.start(), part.end(), new DataSize(part.length()))));
        }
        if (schema.isEmpty()) {
            throw new PintailException(
                    ErrorCode.BAD_FILE, files.getFirst().location() + " has no columns. Give a schema");
        }
        long rows = descriptions.stream().mapToLong(Description::rows).sum();
        Map<String, Integer> charLengths = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (declared.isEmpty()) {
            descriptions.forEach(
                    file -> file.charLengths().forEach((name, length) -> charLengths.merge(name, length, Math::max)));
        }
        return new DecodedTable(
                new TextTable(format, declared.isEmpty() ? Map.of() : Map.of(DECLARED, "true"), schema, rows, splits),
                charLengths);
    }

    private RowReader read(Scan scan, Split split) {
        StoredFile file = Splits.file(split);
        List<Field> wanted = scan.columns().stream().map(scan.schema()::get).toList();
        return decoding(file, () -> {
            Decoder decoder = opener.open(new FileBytes(storage, file));
            List<Field> own = named(decoder.schema(), scan.options().containsKey(DECLARED) ? scan.schema() : List.of());
            List<Integer> columns = wanted.stream()
                    .flatMap(column -> Schemas.position(own, column.name()).stream())
                    .distinct()
                    .sorted()
                    .toList();
            ByName.Conversion conversion =
                    conversion(file, columns.stream().map(own::get).toList(), wanted);
            Decoder.Rows rows = decoder.read(new ByteRange(split.from(), split.to()), columns);
            return new RowReader() {
                @Override
                public @Nullable Object @Nullable [] next() {
                    try {
                        return (Object[]) conversion.applyOrNull(rows.next());
                    } catch (IOException | RuntimeException e) {
                        throw failure(file, e);
                    }
                }

                @Override
                public void close() {}
            };
        });
    }

    /** As in Spark, columns that have no names of their own take the declared ones by position. */
    private List<Field> named(List<Field> own, List<Field> declared) {
        if (!format.equals("orc") || !own.stream().map(Field::name).allMatch(UNNAMED.asMatchPredicate())) {
            return own;
        }
        return IntStream.range(0, own.size())
                .mapToObj(column -> column < declared.size()
                        ? new Field(declared.get(column).name(), own.get(column).type())
                        : own.get(column))
                .toList();
    }

    private static ByName.Conversion conversion(StoredFile file, List<Field> own, List<Field> wanted) {
        return ByName.conversion(new StructType(own), new StructType(wanted))
                .orElseThrow(() -> misfit(file, own, wanted));
    }

    private static PintailException misfit(StoredFile file, List<Field> own, List<Field> table) {
        Field column = own.stream()
                .filter(field -> Widening.merge(table, List.of(field)).isEmpty())
                .findFirst()
                .or(() -> own.stream()
                        .filter(field -> ByName.conversion(new StructType(List.of(field)), new StructType(table))
                                .isEmpty())
                        .findFirst())
                .orElseThrow();
        DataType other =
                table.get(Schemas.position(table, column.name()).orElseThrow()).type();
        return new PintailException(
                ErrorCode.TYPE_MISMATCH,
                "The column '%s' is of type %s in %s, and cannot be read as %s"
                        .formatted(column.name(), column.type().typeName(), file.location(), other.typeName()));
    }

    private <T> T decoding(StoredFile file, Work<T> work) {
        try {
            return work.run();
        } catch (IOException | RuntimeException e) {
            throw failure(file, e);
        }
    }

    /** The libraries wrap what storage throws. */
    private PintailException failure(StoredFile file, Exception thrown) {
        Throwable root = Throwables.getRootCause(thrown);
        return Throwables.getCausalChain(thrown).stream()
                .filter(PintailException.class::isInstance)
                .map(PintailException.class::cast)
                .findFirst()
                .orElseGet(() -> new PintailException(
                        ErrorCode.BAD_FILE,
                        "%s is damaged, or is not an %s file: %s"
                                .formatted(
                                        file.location(),
                                        title,
                                        Objects.requireNonNullElse(
                                                root.getMessage(),
                                                root.getClass().getSimpleName())),
                        thrown));
    }

    @FunctionalInterface
    private interface Work<T> {
        T run() throws IOException;
    }
}
