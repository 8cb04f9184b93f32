import dev.pintail.sdk.Pair;
import dev.pintail.sdk.PairDataset;
import dev.pintail.sdk.Session;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Prints each word of a text, a tab and its count. The text is a file, a folder, a glob or an S3 URL.
 *
 * <pre>pintail run examples/WordCount.java examples/data/pintail.txt</pre>
 */
public final class WordCount {
    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    private WordCount() {}

    public static void main(String[] arguments) {
        if (arguments.length != 1) {
            System.err.println("Usage: pintail run WordCount.java PATH");
            System.exit(2);
        }
        try (Session session = Session.create()) {
            PairDataset<String, Long> counts = session.textFile(arguments[0])
                    .flatMap(line -> WHITESPACE.splitAsStream(line).iterator())
                    .filter(word -> !word.isEmpty())
                    .mapToPair(word -> Pair.of(word, 1L))
                    .reduceByKey(Long::sum);

            // Nothing has run so far. A stream starts the job, and fetches its results as they are read.
            try (Stream<Pair<String, Long>> results = counts.sortByKey().stream()) {
                results.forEach(count -> System.out.println(count.key() + "\t" + count.value()));
            }
        }
    }
}
