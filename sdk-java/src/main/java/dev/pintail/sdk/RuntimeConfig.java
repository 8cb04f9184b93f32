package dev.pintail.sdk;

import java.util.Objects;

/**
 * A session's settings, by Spark's keys, as {@code SET} changes them. A key that only tunes Spark is ignored, with a notice
 * on standard error. One that would change answers in a way that Pintail does not follow is refused.
 */
public final class RuntimeConfig {
    private final Session session;
    private final Views views;

    RuntimeConfig(Session session, Views views) {
        this.session = session;
        this.views = views;
    }

    public void set(String key, String value) {
        run("SET " + Views.quoted(key) + " = " + Views.quoted(value));
    }

    public void set(String key, long value) {
        set(key, Long.toString(value));
    }

    public void set(String key, boolean value) {
        set(key, Boolean.toString(value));
    }

    /** The value that the key was set to, or else its default. */
    public String get(String key) {
        String stated = views.settings().stated().get(key);
        return stated != null
                ? stated
                : Objects.requireNonNull(run("SET " + Views.quoted(key)).first().getString(1));
    }

    /** The value that the key was set to, or else the given one. */
    public String get(String key, String otherwise) {
        return views.settings().stated().getOrDefault(key, otherwise);
    }

    /** Gives the key its default again. */
    public void unset(String key) {
        run("RESET " + Views.quoted(key));
    }

    private DataFrame run(String statement) {
        return session.sql(Views.verbatim(statement));
    }
}
