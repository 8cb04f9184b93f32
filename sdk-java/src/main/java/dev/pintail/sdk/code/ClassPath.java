package dev.pintail.sdk.code;

import java.io.File;
import java.io.IOException;
import java.lang.module.ResolvedModule;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The jars and class folders that are sent whole, in the order in which they are searched. */
final class ClassPath {
    private static final Map<Path, List<Path>> EXPANDED = new ConcurrentHashMap<>();

    private final Set<Path> entries = new LinkedHashSet<>();

    private ClassPath() {}

    /** These entries, and those that their manifests name. */
    static ClassPath of(List<Path> entries) {
        ClassPath path = new ClassPath();
        for (Path entry : entries) {
            path.entries.addAll(EXPANDED.computeIfAbsent(entry, ClassPath::expand));
        }
        return path;
    }

    /** What the loaders, and their parents, read from files. */
    static ClassPath seenBy(Collection<ClassLoader> loaders) {
        return of(loaders.stream().distinct().flatMap(ClassPath::entriesOf).toList());
    }

    List<Content> jars() {
        return entries.stream().map(Jars::of).flatMap(Optional::stream).toList();
    }

    boolean holds(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(ClassPath::file)
                .filter(location -> entries.contains(canonical(location)))
                .isPresent();
    }

    private static Stream<Path> entriesOf(@Nullable ClassLoader loader) {
        if (loader == null) {
            return Stream.empty();
        }
        Stream<Path> own = Stream.empty();
        if (loader instanceof URLClassLoader urls) {
            own = Arrays.stream(urls.getURLs()).map(ClassPath::file).flatMap(Optional::stream);
        } else if (loader.equals(ClassLoader.getSystemClassLoader())) {
            own = Stream.concat(
                    modulePath(),
                    Pattern.compile(File.pathSeparator)
                            .splitAsStream(System.getProperty("java.class.path", ""))
                            .map(Path::of));
        }
        return Stream.concat(entriesOf(loader.getParent()), own);
    }

    private static Stream<Path> modulePath() {
        return ModuleLayer.boot().configuration().modules().stream()
                .sorted(Comparator.comparing(ResolvedModule::name))
                .flatMap(module -> module.reference().location().stream())
                .filter(location -> "file".equals(location.getScheme()))
                .map(Path::of);
    }

    private static List<Path> expand(Path entry) {
        Set<Path> found = new LinkedHashSet<>();
        expand(canonical(entry), found);
        return List.copyOf(found);
    }

    private static void expand(Path entry, Set<Path> found) {
        if (Files.isDirectory(entry)) {
            // With "-cp ." the folder may hold anything, from data to secrets. Its classes are sent one by one instead.
            if (!canonical(Path.of("")).startsWith(entry)) {
                found.add(entry);
            }
        } else if (Files.isRegularFile(entry) && !found.contains(entry)) {
            try (JarFile jar = new JarFile(entry.toFile(), false)) {
                found.add(entry);
                for (String link : links(jar.getManifest())) {
                    file(new URL(entry.toUri().toURL(), link)).ifPresent(linked -> expand(canonical(linked), found));
                }
            } catch (ZipException | MalformedURLException ignored) {
                // A JVM passes over these too.
            } catch (IOException e) {
                throw Content.unreadable(entry, e);
            }
        }
    }

    private static List<String> links(@Nullable Manifest manifest) {
        String links = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        return links == null || links.isBlank()
                ? List.of()
                : List.of(links.strip().split("\\s+"));
    }

    /** Class loaders take URLs that are not valid URIs, such as those with a space. */
    private static Optional<Path> file(URL url) {
        return url.getProtocol().equals("file")
                ? Optional.of(Path.of(URLDecoder.decode(url.getPath().replace("+", "%2B"), StandardCharsets.UTF_8)))
                : Optional.empty();
    }

    private static Path canonical(Path path) {
        try {
            return path.toFile().getCanonicalFile().toPath();
        } catch (IOException e) {
            throw Content.unreadable(path, e);
        }
    }
}
