package dev.pintail.connectors.jdbc;

import com.google.common.base.Splitter;
import dev.pintail.connectors.format.Options;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.ClearPasswords;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.table.Jdbc;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a database is, and how to sign in. Only properties that are listed here reach the driver, whose others load
 * classes and read files.
 *
 * @param url with no properties
 * @param properties as the driver spells them
 */
record Address(String url, Map<String, String> properties, Optional<SecretName> password, Duration queryTimeout) {
    private static final List<String> PROPERTIES = List.of(
            "user",
            "ssl",
            "sslmode",
            "sslNegotiation",
            "channelBinding",
            "connectTimeout",
            "loginTimeout",
            "socketTimeout",
            "tcpKeepAlive",
            "ApplicationName",
            "currentSchema",
            "options",
            "targetServerType",
            "loadBalanceHosts",
            "stringtype",
            "prepareThreshold",
            "reWriteBatchedInserts");
    /** As in Spark, one set of options can serve for reading and for writing, and each ignores those of the other. */
    private static final List<String> COMMON = List.of(
            "url",
            Jdbc.PASSWORD_SECRET,
            "driver",
            "queryTimeout",
            "dbtable",
            "partitionColumn",
            "lowerBound",
            "upperBound",
            "fetchsize",
            "pushDownPredicate",
            "preferTimestampNTZ",
            "sessionInitStatement",
            "truncate",
            "stagingSchema",
            "batchsize",
            "isolationLevel",
            // The session gives every write its choice, though a database has no partitions to choose among.
            "partitionOverwriteMode");

    private static final Pattern KIND = Pattern.compile("jdbc:(\\w+):");
    private static final Pattern URL = Pattern.compile("(jdbc:postgresql://[\\w.:,\\[\\]-]+/[^/?;]*)(?:\\?(.*))?");

    /** Refuses all but the common options and these others. */
    static Options options(String purpose, Map<String, String> given, List<String> others) {
        if (ClearPasswords.inOptions(given)) {
            throw ClearPasswords.refusal();
        }
        return new Options(
                purpose,
                given,
                Stream.of(others, COMMON, PROPERTIES).flatMap(List::stream).toList());
    }

    /** No message repeats the URL, since another database's may hold a password in a form of its own. */
    static Address of(Options options) {
        String url = options.text("url").orElseThrow(() -> invalid("JDBC needs the option 'url'"));
        Matcher kind = KIND.matcher(url);
        if (kind.lookingAt() && !kind.group(1).equals("postgresql")) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "JDBC for " + kind.group(1)
                            + " is not supported, only for PostgreSQL. Load that database's driver in mapPartitions or foreachPartition");
        }
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw invalid("The option 'url' must have the form jdbc:postgresql://HOST:PORT/DATABASE");
        }
        if (options.text("driver")
                .filter(Predicate.not("org.postgresql.Driver"::equals))
                .isPresent()) {
            throw options.invalid("driver", "org.postgresql.Driver");
        }
        Options inUrl = new Options("a JDBC URL", query(Objects.requireNonNullElse(parts.group(2), "")), PROPERTIES);
        Map<String, String> properties = new TreeMap<>();
        for (String name : PROPERTIES) {
            inUrl.text(name).or(() -> options.text(name)).ifPresent(value -> properties.put(name, value));
        }
        return new Address(
                parts.group(1),
                properties,
                options.text(Jdbc.PASSWORD_SECRET).map(SecretName::new),
                Duration.ofSeconds(Math.clamp(options.number("queryTimeout", 0), 0, Integer.MAX_VALUE / 1000)));
    }

    static PintailException invalid(String message) {
        return new PintailException(ErrorCode.INVALID_QUERY, message);
    }

    private static Map<String, String> query(String text) {
        Map<String, String> values = new HashMap<>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(text)) {
            String[] sides = pair.split("=", 2);
            try {
                values.put(
                        sides[0].toLowerCase(Locale.ROOT),
                        sides.length == 1 ? "" : URLDecoder.decode(sides[1], StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw invalid("The URL's property '" + sides[0] + "' has a % that starts no escape");
            }
        }
        return values;
    }
}
