package dev.pintail.executor.kernel;

import java.util.List;
import java.util.function.Function;

/**
 * The user's files that a kernel reads, so that an error in one can name it.
 *
 * @param locations the files, as the user knows them
 * @param explainer rewrites a kernel error so that it names the user's files and lines, not local copies
 */
public record ScannedFiles(List<String> locations, Function<String, String> explainer) {
    static ScannedFiles all(List<ScannedFiles> scans) {
        return new ScannedFiles(
                scans.stream()
                        .flatMap(scan -> scan.locations.stream())
                        .distinct()
                        .toList(),
                scans.stream().map(ScannedFiles::explainer).reduce(Function.identity(), Function::andThen));
    }

    String explain(String kernelMessage) {
        return explainer.apply(kernelMessage);
    }
}
