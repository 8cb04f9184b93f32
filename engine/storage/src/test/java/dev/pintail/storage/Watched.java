package dev.pintail.storage;

import java.lang.reflect.Proxy;
import java.util.function.Consumer;

/** Storage that tells what it is asked for. */
public final class Watched {
    private Watched() {}

    /** Tells the listener, from any thread, of each file of which a range is read. */
    public static Storage reads(Consumer<StoredFile> listener) {
        return new Storage(S3Clients::create, store -> (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (_, method, arguments) -> {
                    if (method.getName().equals("open") && arguments[0] instanceof StoredFile file) {
                        listener.accept(file);
                    }
                    return method.invoke(store, arguments);
                }));
    }
}
