package dev.pintail.e2e.product;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.security.auth.module.UnixSystem;
import dev.pintail.protocol.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.os.ExecutableFinder;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium with an empty profile, worked by keyboard alone. Elements are named by CSS selectors. */
public final class Browser implements AutoCloseable {
    public static final String MISSING =
            "chromium and chromedriver must be on the path, or in PINTAIL_TEST_CHROMIUM and PINTAIL_TEST_CHROMEDRIVER";

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final int MOST_TAB_STOPS = 200;

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    public Browser(Path downloads) throws IOException {
        File chromium = locate("chromium").orElseThrow(() -> new IOException(MISSING));
        File chromedriver = locate("chromedriver").orElseThrow(() -> new IOException(MISSING));
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--window-size=1400,1000", "--disable-gpu", "--no-first-run")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .addArguments("--disable-sync", "--disable-quic")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        if (new UnixSystem().getUid() == 0) {
            // Chromium's sandbox refuses to run as root.
            options.addArguments("--no-sandbox");
        }
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver)
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    public static boolean isInstalled() {
        return locate("chromium").isPresent() && locate("chromedriver").isPresent();
    }

    public void open(String address) {
        driver.get(address);
    }

    public String address() {
        return String.valueOf(driver.getCurrentUrl());
    }

    /** Runs the body of a function in the page, and waits for the promise if it returns one. */
    public @Nullable Object evaluate(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The text of each element that matches now. */
    public List<String> texts(String selector) {
        Object texts = evaluate(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText.trim())", selector);
        return ((List<?>) Objects.requireNonNull(texts))
                .stream().map(String::valueOf).toList();
    }

    /** Waits for an element that matches and holds the text. */
    public void await(String selector, String text) {
        try {
            Awaitility.await()
                    .atMost(PATIENCE)
                    .pollInterval(POLL_INTERVAL)
                    .until(() -> texts(selector).stream().anyMatch(found -> found.contains(text)));
        } catch (ConditionTimeoutException e) {
            throw new IllegalStateException("No " + selector + " with '" + text + "' in " + texts("body"), e);
        }
    }

    /** Presses Tab until the focus is on an element that matches and holds the text. */
    public void tabTo(String selector, String text) {
        await(selector, text);
        String arrived = "const focus = document.activeElement;"
                + "return focus.matches(arguments[0]) && focus.innerText.includes(arguments[1])";
        for (int stop = 0; !Boolean.TRUE.equals(evaluate(arrived, selector, text)); stop++) {
            if (stop == MOST_TAB_STOPS) {
                throw new IllegalStateException("The keyboard cannot reach " + selector + " with '" + text + "'");
            }
            type(Keys.TAB);
        }
    }

    /** Tabs to a link or a button, and presses Enter. */
    public void press(String selector, String text) {
        tabTo(selector, text);
        type(Keys.ENTER);
    }

    /** Types into whatever has the focus. */
    public void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    public void typeWithControl(CharSequence key) {
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys(key)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    /** The warnings and errors in the browser's own console, since this was last called. */
    public List<String> takeComplaints() {
        return take(LogType.BROWSER).toList();
    }

    /** The URLs that pages have asked for, since this was last called. */
    public List<String> takeRequests() {
        return take(LogType.PERFORMANCE)
                .map(entry -> Json.read(entry, JsonNode.class).path("message"))
                .filter(event -> event.path("method").asText().equals("Network.requestWillBeSent"))
                .map(event -> event.at("/params/request/url").asText())
                .toList();
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }

    private static Optional<File> locate(String program) {
        String named = System.getenv().getOrDefault("PINTAIL_TEST_" + program.toUpperCase(Locale.ROOT), program);
        return Optional.ofNullable(new ExecutableFinder().find(named)).map(File::new);
    }

    private Stream<String> take(String log) {
        return driver.manage().logs().get(log).getAll().stream().map(LogEntry::getMessage);
    }
}
