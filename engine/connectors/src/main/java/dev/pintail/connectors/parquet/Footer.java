package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * A Parquet file's metadata, checked against the file.
 *
 * @param length the bytes that the metadata takes in the file
 */
record Footer(FileMetaData metadata, List<ParquetColumn> columns, int length) {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    static final int TAIL = Integer.BYTES + MAGIC.length();

    /** Most footers arrive with the first request. */
    private static final int FIRST_READ = 64 << 10;

    private static final DataSize LARGEST = DataSize.ofMebibytes(256);

    static Footer read(Storage storage, StoredFile file) {
        return read(file, range -> storage.read(file, range));
    }

    /** Takes the way to read part of the file. */
    static Footer read(StoredFile file, Function<ByteRange, byte[]> content) {
        byte[] bytes = bytes(file, content);
        try {
            FileMetaData metadata = Util.readFileMetaData(new ByteArrayInputStream(bytes));
            if (metadata.isSetEncryption_algorithm()) {
                throw encrypted(file);
            }
            Footer footer = new Footer(
                    metadata,
                    new ParquetSchema(file.location(), requireNonNull(metadata.getSchema())).columns(),
                    bytes.length);
            footer.checkRowGroups(file);
            return footer;
        } catch (PintailException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged(file, "its footer is damaged");
        }
    }

    private static byte[] bytes(StoredFile file, Function<ByteRange, byte[]> content) {
        long size = file.size().bytes();
        if (size < TAIL + MAGIC.length()) {
            throw damaged(file, "it has only " + size + " bytes");
        }
        byte[] end = content.apply(new ByteRange(Math.max(0, size - FIRST_READ), size));
        String magic = new String(end, end.length - MAGIC.length(), MAGIC.length(), StandardCharsets.US_ASCII);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw encrypted(file);
        }
        int length = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(end.length - TAIL);
        if (!magic.equals(MAGIC) || length <= 0 || length > size - TAIL - MAGIC.length()) {
            throw damaged(file, "it has no footer, so it is truncated or in another format");
        }
        if (length > LARGEST.bytes()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "The footer of " + file.location() + " is over " + LARGEST);
        }
        return length <= end.length - TAIL
                ? Arrays.copyOfRange(end, end.length - TAIL - length, end.length - TAIL)
                : content.apply(new ByteRange(size - TAIL - length, size - TAIL));
    }

    private void checkRowGroups(StoredFile file) {
        for (RowGroup group : rowGroups()) {
            if (group.getColumnsSize() != columns.getLast().endLeaf()) {
                throw damaged(file, "a row group does not match its schema");
            }
            for (ColumnChunk chunk : requireNonNull(group.getColumns())) {
                ByteRange extent = extent(chunk);
                if (extent.start() < MAGIC.length()
                        || extent.end() > file.size().bytes() - TAIL - length) {
                    throw damaged(file, "its footer lists data that it does not hold");
                }
            }
        }
    }

    /** The row groups that hold rows. */
    List<RowGroup> rowGroups() {
        return requireNonNull(metadata.getRow_groups()).stream()
                .filter(group -> group.getNum_rows() > 0)
                .toList();
    }

    /** Where a column chunk's pages are. Some writers record a dictionary offset of zero for none. */
    static ByteRange extent(ColumnChunk chunk) {
        ColumnMetaData column = requireNonNull(chunk.getMeta_data());
        long dictionary = column.getDictionary_page_offset();
        long data = column.getData_page_offset();
        long start = dictionary > 0 ? Math.min(dictionary, data) : data;
        return new ByteRange(start, start + column.getTotal_compressed_size());
    }

    /** The stretch of the file that holds a row group, with room before it for a file's opening magic. */
    static ByteRange span(RowGroup group) {
        List<ByteRange> extents =
                requireNonNull(group.getColumns()).stream().map(Footer::extent).toList();
        return new ByteRange(
                extents.stream().mapToLong(ByteRange::start).min().orElseThrow() - MAGIC.length(),
                extents.stream().mapToLong(ByteRange::end).max().orElseThrow());
    }

    /** The footer that makes a row group's {@link #span} a file of its own, which points at nothing outside itself. */
    byte[] describing(RowGroup original) {
        long shift = span(original).start();
        RowGroup group = new RowGroup(
                requireNonNull(original.getColumns()).stream()
                        .map(chunk -> moved(chunk, shift))
                        .toList(),
                original.getTotal_byte_size(),
                original.getNum_rows());
        FileMetaData alone = new FileMetaData(
                        metadata.getVersion(), metadata.getSchema(), group.getNum_rows(), List.of(group))
                .setCreated_by(metadata.getCreated_by())
                .setColumn_orders(metadata.getColumn_orders());
        return ending(alone);
    }

    /** The bytes that follow a file's row groups. */
    static byte[] ending(FileMetaData metadata) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes.writeBytes(ByteBuffer.allocate(TAIL)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .put(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .array());
        return bytes.toByteArray();
    }

    private static ColumnChunk moved(ColumnChunk chunk, long shift) {
        ColumnMetaData column = requireNonNull(chunk.getMeta_data()).deepCopy();
        column.setData_page_offset(column.getData_page_offset() - shift);
        if (column.getDictionary_page_offset() > 0) {
            column.setDictionary_page_offset(column.getDictionary_page_offset() - shift);
        }
        column.unsetIndex_page_offset();
        column.unsetBloom_filter_offset();
        column.unsetBloom_filter_length();
        return new ColumnChunk(0).setMeta_data(column);
    }

    static PintailException damaged(StoredFile file, String reason) {
        return new PintailException(ErrorCode.BAD_FILE, file.location() + " is not a valid Parquet file: " + reason);
    }

    private static PintailException encrypted(StoredFile file) {
        return new PintailException(ErrorCode.UNSUPPORTED, file.location() + " is encrypted, which is not supported");
    }
}
