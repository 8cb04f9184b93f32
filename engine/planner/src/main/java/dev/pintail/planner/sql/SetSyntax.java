package dev.pintail.planner.sql;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetResetStatementContext;

/** Reads {@code SET}. A setting is accepted only if the answers here are already those that Spark gives under it. */
final class SetSyntax {
    private static final String ZONE = "spark.sql.session.timeZone";
    private static final Pattern ASSIGNMENT = Pattern.compile("(?is)SET\\s+([\\w.]+)\\s*=([^;]*);*\\s*");
    private static final Pattern TIME_ZONE = Pattern.compile("(?i)SET\\s+TIME\\s+ZONE\\s+['\"]([^'\"]*)['\"]");

    /** The keys that change only how fast Spark runs. */
    private static final Pattern TUNING = Pattern.compile("""
            spark\\.(?:(?:executor|driver|memory|shuffle|dynamicAllocation|speculation|network|default\\.parallelism)\
            |sql\\.(?:shuffle|adaptive|codegen|cbo|inMemoryColumnarStorage|autoBroadcastJoinThreshold|broadcastTimeout\
            |join\\.preferSortMergeJoin|files\\.(?:maxPartitionBytes|openCostInBytes)))(?:\\..+)?""");

    private static final Map<String, String> FIXED = Map.of(
            "spark.sql.ansi.enabled", "true",
            "spark.sql.caseSensitive", "false");

    private SetSyntax() {}

    /** A query for the one row that says what became of the setting. */
    static String asQuery(SetResetStatementContext statement) {
        try {
            return read(statement);
        } catch (PintailException e) {
            throw e.at(Grammar.origin(statement.getStart()));
        }
    }

    private static String read(SetResetStatementContext statement) {
        String text = statement
                .getStart()
                .getInputStream()
                .getText(Interval.of(
                        statement.getStart().getStartIndex(),
                        statement.getStop().getStopIndex()));
        Matcher zone = TIME_ZONE.matcher(text);
        if (zone.matches()) {
            return row(ZONE, zone.group(1));
        }
        Matcher assignment = ASSIGNMENT.matcher(text);
        if (!assignment.matches()) {
            throw Grammar.unsupported(statement);
        }
        return row(assignment.group(1), assignment.group(2).strip());
    }

    private static String row(String key, String value) {
        return "SELECT '%s' AS key, '%s' AS value".formatted(key, effect(key, value));
    }

    private static String effect(String key, String value) {
        if (TUNING.matcher(key).matches()) {
            return "ignored: Pintail tunes each job itself";
        }
        String fixed = key.equals(ZONE) ? "UTC" : FIXED.get(key);
        if (fixed == null) {
            throw new PintailException(ErrorCode.UNSUPPORTED, "Pintail does not support setting " + key);
        }
        if (!fixed.equalsIgnoreCase(value)) {
            throw new PintailException(ErrorCode.UNSUPPORTED, "Pintail supports " + key + " only as " + fixed);
        }
        return fixed;
    }
}
