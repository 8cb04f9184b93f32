package dev.pintail.connectors.text;

import dev.pintail.connectors.text.Cursor.Place;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.List;

/**
 * Finds where records start in the middle of a file, though line breaks may be inside quotes.
 *
 * <p>An earlier line break is either inside quotes or not, so the text after it is followed on both assumptions. They
 * soon come to agree, or one has quotes stay open for longer than a record may be. Until then the search starts further
 * back, and at the start of the file there is nothing to assume.
 */
record RecordStarts(Storage storage, StoredFile file, Quoting quoting) {
    private static final DataSize STEP = new DataSize(64 << 10);
    private static final DataSize LARGEST_READ = DataSize.ofMebibytes(4);

    /** The first place at or after this one, which is not the file's start, where a record starts or the file ends. */
    long from(long position) {
        long size = file.size().bytes();
        if (position >= size) {
            return size;
        }
        Cursor cursor = cursorAt(position);
        for (long from = position; from < size; from += STEP.bytes()) {
            byte[] bytes = storage.read(file, new ByteRange(from, Math.min(size, from + STEP.bytes())));
            for (int at = 0; at < bytes.length; at++) {
                if (cursor.isAtRecordStart() && !Quoting.isLineEnd(bytes[at])) {
                    return from + at;
                }
                cursor.pass(Byte.toUnsignedInt(bytes[at]));
            }
        }
        return size;
    }

    private Cursor cursorAt(long position) {
        if (quoting.quote().isEmpty()) {
            byte before = storage.read(file, new ByteRange(position - 1, position))[0];
            return new Cursor(quoting, Quoting.isLineEnd(before) ? Place.RECORD_START : Place.PLAIN);
        }
        for (long back = STEP.bytes(); ; back = Math.max(4 * back, RecordReader.LONGEST_QUOTED + STEP.bytes())) {
            ByteRange stretch = new ByteRange(Math.max(0, position - back), position);
            List<Cursor> possible = cursorsAfter(stretch);
            if (!possible.isEmpty() && possible.getFirst().agreesWith(possible.getLast())) {
                return possible.getFirst();
            }
            if (stretch.start() == 0) {
                throw new PintailException(
                        ErrorCode.BAD_FILE, file.location() + " has an unclosed quote, or a record of over 2 MB");
            }
        }
    }

    private List<Cursor> cursorsAfter(ByteRange stretch) {
        List<Assumption> assumptions =
                stretch.start() == 0 ? List.of(new Assumption(quoting, Place.RECORD_START)) : List.of();
        for (ByteRange piece : stretch.pieces(LARGEST_READ)) {
            byte[] bytes = storage.read(file, piece);
            int from = piece.start() == 0 ? TextScanner.byteOrderMark(bytes) : 0;
            while (assumptions.isEmpty() && from < bytes.length) {
                if (Quoting.isLineEnd(bytes[from++])) {
                    assumptions =
                            List.of(new Assumption(quoting, Place.RECORD_START), new Assumption(quoting, Place.QUOTED));
                }
            }
            for (Assumption assumption : assumptions) {
                assumption.follow(bytes, from);
            }
        }
        return assumptions.stream()
                .filter(Assumption::holds)
                .map(assumption -> assumption.cursor)
                .toList();
    }

    private static final class Assumption {
        private final Cursor cursor;
        private long recordLength;

        Assumption(Quoting quoting, Place place) {
            cursor = new Cursor(quoting, place);
        }

        void follow(byte[] bytes, int from) {
            for (int at = from; at < bytes.length && holds(); at++) {
                cursor.pass(Byte.toUnsignedInt(bytes[at]));
                recordLength = cursor.isAtRecordStart() ? 0 : recordLength + 1;
            }
        }

        boolean holds() {
            return recordLength <= RecordReader.LONGEST_QUOTED;
        }
    }
}
