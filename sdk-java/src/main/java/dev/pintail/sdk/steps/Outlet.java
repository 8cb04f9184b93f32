package dev.pintail.sdk.steps;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Pushes on the elements of an iterator, which may be the user's, and keeps its place while the receiver is paused. */
final class Outlet<T extends @Nullable Object> {
    private final Site site;
    private final Receiver<T> receiver;
    private @Nullable Iterator<T> paused;

    Outlet(Site site, Receiver<T> receiver) {
        this.site = site;
        this.receiver = receiver;
    }

    /** Returns false if the receiver paused, and then {@link #resume} must return true before there is another push. */
    boolean push(Iterator<T> elements) {
        while (true) {
            T element;
            try {
                if (!elements.hasNext()) {
                    return true;
                }
                element = elements.next();
            } catch (Throwable e) {
                throw site.blame(e);
            }
            if (!receiver.accept(element)) {
                paused = elements;
                return false;
            }
        }
    }

    boolean resume() {
        Iterator<T> rest = paused;
        paused = null;
        return rest == null || push(rest);
    }
}
