package dev.pintail.connectors.orc;

import dev.pintail.connectors.decoded.Decoder;
import dev.pintail.connectors.decoded.FileBytes;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.ByteRange;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.util.StreamWrapperFileSystem;
import org.jspecify.annotations.Nullable;

/** An ORC file. A part is a stripe, with whatever lies between it and the next. */
public final class OrcStripes implements Decoder {
    private static final List<String> ACID_COLUMNS =
            List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

    private final FileBytes file;
    private final Reader reader;
    private final List<OrcColumn> columns;

    private OrcStripes(FileBytes file) throws IOException {
        this.file = file;
        Configuration none = new Configuration(false);
        Path name = new Path("/file");
        OrcFile.ReaderOptions options = OrcFile.readerOptions(none)
                .filesystem(
                        new StreamWrapperFileSystem(new FSDataInputStream(new Input(file)), name, file.length(), none))
                .maxLength(file.length())
                .useUTCTimestamp(true);
        Reader first = OrcFile.createReader(name, options);
        // Days are taken as they were written. The library's change of calendar fails on those that only one has.
        this.reader =
                OrcFile.createReader(name, options.convertToProlepticGregorian(first.writerUsedProlepticGregorian()));
        TypeDescription schema = reader.getSchema();
        if (schema.getCategory() != TypeDescription.Category.STRUCT) {
            throw refusal("holds values of type " + schema + ", not rows");
        }
        if (schema.getFieldNames().equals(ACID_COLUMNS)) {
            throw refusal(
                    "belongs to a Hive ACID table, which is not supported. Have Hive copy it to a table that is not transactional");
        }
        if (reader.getEncryptionVariants().length > 0) {
            throw refusal("has encrypted columns, which are not supported");
        }
        OrcColumns mapping = new OrcColumns(
                file.file().location(),
                reader.writerUsedProlepticGregorian() ? OrcColumns.Calendar.GREGORIAN : OrcColumns.Calendar.HYBRID);
        this.columns = schema.getChildren().stream().map(mapping::of).toList();
    }

    public static Decoder open(FileBytes file) throws IOException {
        return new OrcStripes(file);
    }

    @Override
    public List<Field> schema() {
        return OrcColumns.fields(reader.getSchema(), columns);
    }

    @Override
    public Map<String, Integer> charLengths() {
        TypeDescription schema = reader.getSchema();
        Map<String, Integer> lengths = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            TypeDescription type = schema.getChildren().get(column);
            if (type.getCategory() == TypeDescription.Category.CHAR) {
                lengths.put(schema.getFieldNames().get(column), type.getMaxLength());
            }
        }
        return lengths;
    }

    @Override
    public long rows() {
        return reader.getNumberOfRows();
    }

    @Override
    public List<ByteRange> parts() {
        List<Long> cuts = Stream.of(
                        Stream.of(0L),
                        reader.getStripes().stream().skip(1).map(StripeInformation::getOffset),
                        Stream.of(file.length()))
                .flatMap(Function.identity())
                .toList();
        return IntStream.range(1, cuts.size())
                .mapToObj(next -> new ByteRange(cuts.get(next - 1), cuts.get(next)))
                .toList();
    }

    @Override
    public Rows read(ByteRange part, List<Integer> wanted) throws IOException {
        TypeDescription schema = reader.getSchema();
        boolean[] included = new boolean[schema.getMaximumId() + 1];
        included[0] = true;
        wanted.stream()
                .map(schema.getChildren()::get)
                .forEach(column -> Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true));
        RecordReader stripes =
                reader.rows(reader.options().range(part.start(), part.length()).include(included));
        VectorizedRowBatch batch = schema.createRowBatchV2();
        int[] positions = wanted.stream().mapToInt(Integer::intValue).toArray();
        return new Rows() {
            private int next;

            @Override
            public @Nullable Object @Nullable [] next() throws IOException {
                if (next == batch.size) {
                    next = 0;
                    if (!stripes.nextBatch(batch)) {
                        return null;
                    }
                }
                @Nullable Object[] row = new Object[positions.length];
                for (int column = 0; column < row.length; column++) {
                    row[column] = columns.get(positions[column]).value(batch.cols[positions[column]], next);
                }
                next++;
                return row;
            }
        };
    }

    private PintailException refusal(String problem) {
        return new PintailException(ErrorCode.UNSUPPORTED, file.file().location() + " " + problem);
    }

    private static final class Input extends FSInputStream {
        private final FileBytes file;
        private long position;

        Input(FileBytes file) {
            this.file = file;
        }

        @Override
        public void seek(long to) {
            position = to;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long to) {
            return false;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int most) throws IOException {
            int count = file.readUpTo(position, target, offset, most);
            position += Math.max(0, count);
            return count;
        }
    }
}
