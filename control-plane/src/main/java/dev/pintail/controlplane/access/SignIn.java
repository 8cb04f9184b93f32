package dev.pintail.controlplane.access;

import java.time.Duration;

/**
 * The two secrets of a signed-in browser, of which neither is any use alone. Scripts cannot read the cookie, but
 * browsers send it to every port of the host. Only pages of the console's own origin can read the key.
 */
public record SignIn(String cookie, String key) {
    public static final Duration LIFE = Duration.ofHours(12);

    @Override
    public String toString() {
        return "SignIn[hidden]";
    }
}
