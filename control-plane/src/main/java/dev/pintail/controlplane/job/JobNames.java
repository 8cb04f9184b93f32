package dev.pintail.controlplane.job;

import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What jobs are called. */
final class JobNames {
    private static final Pattern ID = Pattern.compile("\\d{8}-[0-9a-f]{12}");
    private static final int LONGEST_GIVEN = 256;
    private static final int STATEMENT_START = 80;

    private JobNames() {}

    /** The day, for people, and enough random digits that services need not agree on ids. */
    static String newId(Instant now) {
        return DateTimeFormatter.BASIC_ISO_DATE.format(LocalDate.ofInstant(now, ZoneOffset.UTC)) + "-"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits(), 12);
    }

    static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    static String nameOf(JobRequest request) {
        String given = request.settings().name();
        if (given != null && given.length() > LONGEST_GIVEN) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A job's name may have at most " + LONGEST_GIVEN + " characters");
        }
        if (given != null) {
            return given;
        }
        Program program = request.program();
        String kind = program == null ? lastStep(request.dag()) : program.mainClass();
        String text = request.sql() == null ? kind : request.sql().strip().replaceAll("\\s+", " ");
        return text.codePointCount(0, text.length()) <= STATEMENT_START
                ? text
                : text.substring(0, text.offsetByCodePoints(0, STATEMENT_START - 3)) + "...";
    }

    /** Where in the user's program the rows of the first sink were last worked on. */
    private static String lastStep(@Nullable Dag dag) {
        if (dag == null) {
            return "DAG";
        }
        return dag.nodes().stream()
                .filter(node -> dag.sinks().stream().limit(1).anyMatch(sink -> sink.input() == node.id()))
                .flatMap(node -> Stream.ofNullable(node.origin()))
                .filter(origin -> origin.file() != null)
                .map(Origin::toString)
                .findFirst()
                .orElse("DAG");
    }
}
