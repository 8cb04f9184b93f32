package dev.pintail.e2e.failover;

import com.google.common.collect.MoreCollectors;
import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The blocks of code in the manual, so that tests run the very text that users copy. */
final class Recipes {
    private Recipes() {}

    /** The one block on a page that has this text. */
    static String block(String page, String text) throws IOException {
        return Pattern.compile("(?ms)^```\\w+\\n(.*?)^```")
                .matcher(Files.readString(Project.ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .collect(MoreCollectors.onlyElement());
    }

    /** Runs a script in the command's folder and environment. */
    static Exit run(String script, Pintail command) {
        return new Pintail(List.of("sh", "-ec"), command.folder(), command.environment()).run(script);
    }
}
