package dev.pintail.executor;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** {@code FetchMain SOURCE TARGET NAME...} copies files from storage to a local folder, as a program's pod needs. */
public final class FetchMain {
    private FetchMain() {}

    public static void main(String[] arguments) {
        try (Storage storage = new Storage()) {
            for (String name : List.of(arguments).subList(2, arguments.length)) {
                try (InputStream content =
                        storage.open(Location.of(arguments[0]).child(name))) {
                    Files.copy(content, Path.of(arguments[1], name), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (IOException | PintailException e) {
            System.err.println(Failure.of(e).message());
            System.exit(1);
        }
    }
}
