import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.LongAccumulator;
import dev.pintail.sdk.Session;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cuts a web server's log into each user's sessions, or visits. Half an hour without a request ends one.
 *
 * <pre>pintail run examples/LogSessions.java examples/data/access.log</pre>
 */
public final class LogSessions {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private LogSessions() {}

    /** A line of the log. A record travels between executors as it is: it needs no encoder, nor to be serialisable. */
    record Request(Instant time, String user, String page) {
        static Optional<Request> parse(String line) {
            String[] fields = line.split(" ", -1);
            try {
                return fields.length == 3
                        ? Optional.of(new Request(Instant.parse(fields[0]), fields[1], fields[2]))
                        : Optional.empty();
            } catch (DateTimeParseException e) {
                return Optional.empty();
            }
        }
    }

    record Visit(String user, Instant start, Duration length, List<String> pages) {
        /** The visit that these requests make up. They are one user's, in order. */
        static Visit of(List<Request> requests) {
            Request first = requests.get(0);
            Request last = requests.get(requests.size() - 1);
            List<String> pages = requests.stream().map(Request::page).toList();
            return new Visit(first.user(), first.time(), Duration.between(first.time(), last.time()), pages);
        }
    }

    public static void main(String[] arguments) {
        if (arguments.length != 1) {
            System.err.println("Usage: pintail run LogSessions.java PATH");
            System.exit(2);
        }
        try (Session session = Session.create()) {
            // An accumulator counts each line once, even if the task that reads it is retried.
            LongAccumulator malformed = session.longAccumulator();
            Dataset<Request> requests = session.textFile(arguments[0]).flatMap(line -> {
                Optional<Request> request = Request.parse(line);
                malformed.add(request.isEmpty() ? 1 : 0);
                return request.stream().iterator();
            });

            Dataset<Visit> visits = requests.groupBy(Request::user)
                    .flatMap(user -> visits(user.value()).iterator())
                    .sortBy(Visit::start);

            try (Stream<Visit> results = visits.stream()) {
                results.forEach(visit -> System.out.printf(
                        "%s\t%s\t%d s\t%s%n",
                        visit.start(), visit.user(), visit.length().toSeconds(), String.join(" ", visit.pages())));
            }
            System.err.println("Malformed lines: " + malformed.value());
        }
    }

    /** Cuts one user's requests at each long gap. It is plain Java, which a test can call without a service. */
    static List<Visit> visits(Iterable<Request> unordered) {
        List<Request> requests = new ArrayList<>();
        unordered.forEach(requests::add);
        requests.sort(Comparator.comparing(Request::time));

        List<Visit> visits = new ArrayList<>();
        int start = 0;
        for (int next = 1; next <= requests.size(); next++) {
            if (next == requests.size() || timedOut(requests.get(next - 1), requests.get(next))) {
                visits.add(Visit.of(requests.subList(start, next)));
                start = next;
            }
        }
        return visits;
    }

    private static boolean timedOut(Request previous, Request next) {
        return Duration.between(previous.time(), next.time()).compareTo(TIMEOUT) >= 0;
    }
}
