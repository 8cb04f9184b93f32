package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A Parquet file's footer as a table format needs it: with columns known by their ids. */
public final class NumberedFile {
    private static final long HEAP_PER_FOOTER_BYTE = 8;

    private final StoredFile file;
    private final Footer footer;
    private final List<NumberedField> fields;

    private NumberedFile(StoredFile file, Footer footer) {
        this.file = file;
        this.footer = footer;
        List<Node> nodes = Node.read(
                        requireNonNull(footer.metadata().getSchema()).iterator())
                .children();
        this.fields = IntStream.range(0, nodes.size())
                .mapToObj(i -> nodes.get(i)
                        .numbered(
                                footer.columns().get(i).field().name(),
                                footer.columns().get(i).field().type()))
                .toList();
    }

    public static NumberedFile read(Storage storage, StoredFile file) {
        return new NumberedFile(file, Footer.read(storage, file));
    }

    public StoredFile file() {
        return file;
    }

    public List<NumberedField> fields() {
        return fields;
    }

    public long heapBytes() {
        return HEAP_PER_FOOTER_BYTE * footer.length();
    }

    /** The row groups that hold rows, in order. */
    public List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        long row = 0;
        for (RowGroup group : footer.rowGroups()) {
            groups.add(new Group(group, row));
            row += group.getNum_rows();
        }
        return groups;
    }

    /** A row group. */
    public final class Group {
        private final RowGroup group;
        private final long firstRow;

        private Group(RowGroup group, long firstRow) {
            this.group = group;
            this.firstRow = firstRow;
        }

        public long firstRow() {
            return firstRow;
        }

        public long rows() {
            return group.getNum_rows();
        }

        /** Where in the file its first page is. */
        public long offset() {
            return Footer.extent(requireNonNull(group.getColumns()).getFirst()).start();
        }

        /** It as a file of its own, in which only the columns at these positions can be read. */
        public Excerpt excerpt(List<Integer> columns) {
            List<ByteRange> needed = columns.stream()
                    .flatMap(column -> footer.columns().get(column).chunks(group).stream())
                    .map(Footer::extent)
                    .toList();
            return new Excerpt(file, Footer.span(group), needed, () -> footer.describing(group));
        }

        /** The bytes that the column at this position takes. */
        public long storedBytes(int column) {
            return footer.columns().get(column).chunks(group).stream()
                    .mapToLong(chunk -> Footer.extent(chunk).length())
                    .sum();
        }

        /** How many nulls a column that is not nested has, if the writer counted them. */
        public OptionalLong nulls(int column) {
            Statistics statistics = statistics(column);
            return statistics.isSetNull_count() ? OptionalLong.of(statistics.getNull_count()) : OptionalLong.empty();
        }

        /** A lower bound on such a column, as its stored bytes, with an integer's most significant first. */
        public Optional<byte[]> least(int column) {
            return bound(column, statistics(column).getMin_value());
        }

        /** Likewise, an upper bound. */
        public Optional<byte[]> greatest(int column) {
            return bound(column, statistics(column).getMax_value());
        }

        private Optional<byte[]> bound(int column, byte @Nullable [] plain) {
            if (plain == null) {
                return Optional.empty();
            }
            byte[] bytes = plain.clone();
            if (chunk(column).getType() == Type.INT32 || chunk(column).getType() == Type.INT64) {
                Bytes.reverse(bytes);
            }
            return Optional.of(bytes);
        }

        private Statistics statistics(int column) {
            return Objects.requireNonNullElseGet(chunk(column).getStatistics(), Statistics::new);
        }

        private ColumnMetaData chunk(int column) {
            return requireNonNull(
                    footer.columns().get(column).chunks(group).getFirst().getMeta_data());
        }
    }

    private record Node(int id, List<Node> children) {
        private static final Node UNNUMBERED = new Node(NumberedField.NO_ID, List.of());

        static Node read(Iterator<SchemaElement> depthFirst) {
            SchemaElement element = depthFirst.next();
            return new Node(
                    element.isSetField_id() ? element.getField_id() : NumberedField.NO_ID,
                    IntStream.range(0, element.getNum_children())
                            .mapToObj(_ -> read(depthFirst))
                            .toList());
        }

        /** Files that have ids also have today's layout, in which a list or a map wraps its parts in a repeated group. */
        NumberedField numbered(String name, DataType type) {
            List<NumberedField> parts = switch (type) {
                case StructType struct ->
                    IntStream.range(0, struct.fields().size())
                            .mapToObj(i -> child(i).numbered(
                                            struct.fields().get(i).name(),
                                            struct.fields().get(i).type()))
                            .toList();
                case ArrayType array -> List.of(child(0).child(0).numbered("element", array.element()));
                case MapType map ->
                    List.of(
                            child(0).child(0).numbered("key", map.key()),
                            child(0).child(1).numbered("value", map.value()));
                default -> List.of();
            };
            return new NumberedField(id, name, type, parts);
        }

        private Node child(int position) {
            return position < children.size() ? children.get(position) : UNNUMBERED;
        }
    }
}
