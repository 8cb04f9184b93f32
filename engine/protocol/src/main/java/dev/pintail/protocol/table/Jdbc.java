package dev.pintail.protocol.table;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What clients and the service agree on about the format {@code jdbc}, whose options have keys in lower case. */
public final class Jdbc {
    public static final String FORMAT = "jdbc";

    /** The option that names the secret which holds the password. A password itself is never accepted. */
    public static final String PASSWORD_SECRET = "passwordsecret";

    /** The option that holds a JSON array of conditions, one for each partition. */
    public static final String PREDICATES = "predicates";

    private static final String PASSWORD = "password";
    private static final String URL = "url";
    private static final Pattern PROPERTY = Pattern.compile("(?i)(?<=[?&])password=([^&]*)&?");

    private Jdbc() {}

    /** What plans and results call the table. It stands in for a path. */
    public static String label(Map<String, String> options) {
        return options.getOrDefault("dbtable", "JDBC query");
    }

    /** Removes {@code numPartitions} from a write's options. Whoever builds the DAG honours it, by coalescing the rows. */
    public static OptionalInt takeConnections(Map<String, String> options) {
        String count = options.remove("numpartitions");
        if (count != null && !count.matches("[1-9]\\d{0,8}")) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "The option 'numPartitions' must be a whole number above zero");
        }
        return count == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(count));
    }

    /** The password that PostgreSQL's driver would take from these options. */
    public static Optional<String> password(Map<String, String> options) {
        Matcher inUrl = PROPERTY.matcher(options.getOrDefault(URL, ""));
        if (!inUrl.find()) {
            return Optional.ofNullable(options.get(PASSWORD));
        }
        try {
            return Optional.of(URLDecoder.decode(inUrl.group(1), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The URL's password has a % that starts no escape");
        }
    }

    /** The options, less that password. */
    public static Map<String, String> withoutPassword(Map<String, String> options) {
        Map<String, String> rest = new HashMap<>(options);
        rest.remove(PASSWORD);
        rest.computeIfPresent(URL, (key, url) -> PROPERTY.matcher(url).replaceAll(""));
        return rest;
    }
}
