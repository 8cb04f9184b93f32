package dev.pintail.connectors.iceberg;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** Reads Iceberg's deletion vectors: a length, a mark, a Roaring bitmap for each 2^32 positions, and a checksum. */
final class DeletionVectors {
    private static final int MARK = 0xD1D33964;

    private DeletionVectors() {}

    static RoaringBitmap read(Storage storage, StoredFile file, FileNotes.Vector vector) {
        ByteBuffer blob =
                ByteBuffer.wrap(storage.read(file, new ByteRange(vector.offset(), vector.offset() + vector.length())));
        RoaringBitmap positions = new RoaringBitmap();
        try {
            int length = blob.getInt();
            CRC32 checksum = new CRC32();
            checksum.update(blob.slice(Integer.BYTES, length));
            if (blob.getInt(Integer.BYTES + length) != (int) checksum.getValue() || blob.getInt() != MARK) {
                throw new IOException("its checksum or its mark is wrong");
            }
            long bitmaps = blob.order(ByteOrder.LITTLE_ENDIAN).getLong();
            if (bitmaps > 1 || (bitmaps == 1 && blob.getInt() != 0)) {
                throw new IOException("it has positions over 2^32");
            }
            if (bitmaps == 1) {
                positions.deserialize(blob.slice());
            }
        } catch (IOException | RuntimeException e) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    "Cannot read a deletion vector in " + file.location() + ": " + e.getMessage(),
                    e);
        }
        return positions;
    }

    /** The kernel's condition that a piece's row is not deleted. It holds a bit for each row, the first one highest. */
    static String keeps(RoaringBitmap deleted, Piece piece, String position) {
        byte[] bits = new byte[Math.toIntExact(Math.ceilDiv(piece.rows(), Byte.SIZE))];
        deleted.selectRange(piece.firstRow(), piece.firstRow() + piece.rows()).forEach((int row) -> {
            long bit = Integer.toUnsignedLong(row) - piece.firstRow();
            bits[(int) (bit / Byte.SIZE)] |= (byte) (0x80 >> (bit % Byte.SIZE));
        });
        // The kernel may test a neighbouring row before it applies the piece's own filter.
        return "get_bit(CAST(unhex('%s') AS BIT), CAST(least(greatest(%s - %s, 0), %s) AS INTEGER)) = 0"
                .formatted(HexFormat.of().formatHex(bits), position, piece.firstRow(), piece.rows() - 1);
    }
}
