package dev.pintail.benchmarks;

import dev.pintail.e2e.product.Browser;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Times the console's pages in Chromium, over a long history whose newest job is a large one. */
public final class ConsoleBenchmark {
    private static final int RELOADS = 3;
    private static final Duration LIMIT = Duration.ofSeconds(1);

    /** Resolves to the time since navigation began, once every selector matches and a frame has been drawn. */
    private static final String UNTIL_DRAWN = """
            const selectors = arguments[0];
            return new Promise(function check(resolve) {
              const drawn = selectors.every(selector => document.querySelector(selector));
              requestAnimationFrame(() => drawn ? setTimeout(() => resolve(performance.now())) : check(resolve));
            });
            """;

    private final Browser browser;
    private final String console;

    private ConsoleBenchmark(Browser browser, String console) {
        this.browser = browser;
        this.console = console;
    }

    /** Takes the distribution, a scratch folder whose {@code home} has been filled, and the large job's id. */
    public static void main(String[] arguments) throws IOException {
        Path scratch = Path.of(arguments[1]);
        Report report;
        try (Browser browser = new Browser(scratch);
                Server server = Server.start(Pintail.of(Path.of(arguments[0]), scratch))) {
            // From a page that is not timed, so that no timed one has been seen before.
            browser.open(server.url() + "/console/#/none");
            browser.await("h1", "Sign in");
            browser.type(server.token() + "\n");
            browser.await("button", "Sign out");
            report = new ConsoleBenchmark(browser, server.url() + "/console/").time(pages(arguments[2]));
        }
        System.out.println(report.markdown());
        report.faults().forEach(fault -> System.err.println("FAILED: " + fault));
        System.exit(report.faults().isEmpty() ? 0 : 1);
    }

    private static List<Page> pages(String large) {
        String job = "#/jobs/" + large;
        return List.of(
                new Page("Jobs", "#/jobs", List.of("tbody a")),
                new Page("Jobs, searching all and finding none", "#/jobs?search=absent", List.of(".empty strong")),
                new Page("The job's stages and tasks", job, List.of(".stage-box", "[aria-label=Tasks] tbody tr")),
                new Page("Its timeline", job + "?tab=timeline", List.of(".timeline a.bar")),
                new Page("Its trace", job + "?tab=trace", List.of(".waterfall .bar")));
    }

    private Report time(List<Page> pages) {
        List<List<String>> rows = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        rows.add(List.of("Page", "First load", "Median of " + RELOADS + " more"));
        for (Page page : pages) {
            System.err.println("Loading " + page.address());
            Duration first = load(page);
            Duration median = Stream.generate(() -> load(page))
                    .limit(RELOADS)
                    .sorted()
                    .toList()
                    .get(RELOADS / 2);
            rows.add(List.of(page.name(), Report.seconds(first), Report.seconds(median)));
            if (Collections.max(List.of(first, median)).compareTo(LIMIT) >= 0) {
                faults.add("'" + page.name() + "' took a second or more");
            }
        }
        faults.addAll(browser.takeComplaints());
        return new Report(Report.table(rows), faults);
    }

    /** Leaves the console first, so that the whole document is loaded again. */
    private Duration load(Page page) {
        browser.open("about:blank");
        browser.open(console + page.address());
        Number milliseconds = (Number) Objects.requireNonNull(browser.evaluate(UNTIL_DRAWN, page.selectors()));
        return Duration.ofMillis(milliseconds.longValue());
    }

    /** A page has loaded when each of its selectors matches. */
    private record Page(String name, String address, List<String> selectors) {}
}
