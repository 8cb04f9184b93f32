package dev.pintail.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * SQL text as the user wrote it.
 *
 * @param name what messages call it, such as the name of its file
 */
public record Script(String name, String text) {
    private static final DataSize LIMIT = DataSize.ofMebibytes(16);
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    public Script {
        text = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    public static Script read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return read(file.toString(), input);
        } catch (NoSuchFileException e) {
            throw new PintailException(ErrorCode.PATH_NOT_FOUND, "The script " + file + " does not exist", e);
        } catch (AccessDeniedException e) {
            throw new PintailException(ErrorCode.ACCESS_DENIED, "No permission to read the script " + file, e);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Reads UTF-8 to the end of the stream. Other bytes are refused, since a guess could change a literal. */
    public static Script read(String name, InputStream input) {
        try {
            byte[] bytes = input.readNBytes((int) LIMIT.bytes() + 1);
            if (bytes.length > LIMIT.bytes()) {
                throw new PintailException(
                        ErrorCode.LIMIT_EXCEEDED, "Cannot run " + name + ": a script may hold at most " + LIMIT);
            }
            return new Script(
                    name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new PintailException(ErrorCode.BAD_FILE, "Cannot run " + name + ": it is not UTF-8 text", e);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** The statements in order, without their semicolons. A stretch of nothing but comments is not a statement. */
    public List<Statement> statements() {
        return new Splitter(this).statements();
    }

    /** Whether every statement has its semicolon, so that a prompt need not wait for another line. */
    public boolean isComplete() {
        List<Statement> statements = statements();
        return statements.isEmpty() || statements.getLast().end() < text.length();
    }

    /** The line and column of an offset into the text. Columns count code points, as the service's do. */
    public Origin positionOf(int offset) {
        int line = 1
                + (int) text.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
        return new Origin(line, 1 + text.codePointCount(lineStart(offset), offset));
    }

    /** The part of the offset's line that comes before it. */
    public String lineBefore(int offset) {
        return text.substring(lineStart(offset), offset);
    }

    /** The part of the offset's line that starts at it. */
    public String lineFrom(int offset) {
        int end = text.indexOf('\n', offset);
        return text.substring(offset, end < 0 ? text.length() : end).stripTrailing();
    }

    private int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    private static PintailException unreadable(String name, IOException cause) {
        return new PintailException(ErrorCode.BAD_FILE, "Cannot read " + name + ": " + cause.getMessage(), cause);
    }
}
