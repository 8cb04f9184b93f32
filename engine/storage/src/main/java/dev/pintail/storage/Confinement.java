package dev.pintail.storage;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Says which places may be read, and which written. A place must pass every rule. A local one must pass them both as it
 * is named and where its links lead, and the name is judged first, so a refusal says nothing of what is there.
 */
public final class Confinement {
    /** Refuses only a write to a key with {@code ..} or the like in it, and never looks at a disk. */
    public static final Confinement NONE = new Confinement(List.of());

    private final List<Rule> rules;

    private Confinement(List<Rule> rules) {
        this.rules = rules;
    }

    /**
     * Lets anything be read, but only these folders be changed. The folders above them may be deleted, which leaves any
     * that is not empty.
     */
    public static Confinement changingOnly(List<Location> folders, String reason) {
        Folders open = Folders.of(folders);
        return NONE.and(new Rule(
                (place, use) -> use == Use.READ || open.cover(place) || (use == Use.DELETE && open.lieIn(place)),
                reason));
    }

    /** Refuses whatever is not under one of these folders, with this reason. */
    public Confinement within(List<Location> readOnly, List<Location> readWrite, String reason) {
        return and(new Rule(under(readOnly, readWrite), reason));
    }

    /** As {@link #within}, but leaves S3 alone. */
    public Confinement locallyWithin(List<Location> readOnly, List<Location> readWrite, String reason) {
        return and(new Rule(under(readOnly, readWrite).or((place, _) -> place instanceof Location.S3), reason));
    }

    /** Refuses whatever is under one of the closed folders, unless it is under one of the exceptions. */
    public Confinement outside(List<Location> closed, List<Location> exceptions, String reason) {
        Folders shut = Folders.of(closed);
        Folders open = Folders.of(exceptions);
        return and(new Rule(
                (place, use) -> open.cover(place) || !(shut.cover(place) || (use == Use.CLEAR && shut.lieIn(place))),
                reason));
    }

    boolean allows(Location place, Use use) {
        return objection(place, use).isEmpty();
    }

    void check(Location place, Use use) {
        objection(place, use).ifPresent(reason -> {
            throw new PintailException(
                    ErrorCode.ACCESS_DENIED,
                    (use == Use.READ ? "Cannot read " : "Cannot write to ") + place + ": " + reason);
        });
    }

    private Optional<String> objection(Location place, Use use) {
        // No commit may begin at a key that whoever takes it over, who is confined, would be refused.
        if (rules.isEmpty() && (use != Use.WRITE || place instanceof Location.Local)) {
            return Optional.empty();
        }
        return brokenRule(place, use)
                .or(() -> isPlain(place)
                        ? Optional.empty()
                        : Optional.of("a path cannot hold '.', '..' or an empty name"))
                .or(() -> place instanceof Location.Local(Path path) ? throughLinks(path, use) : Optional.empty());
    }

    private Optional<String> throughLinks(Path path, Use use) {
        // Deleting takes a link away, and leaves what it leads to.
        Optional<Path> real = use == Use.DELETE || use == Use.CLEAR ? RealPaths.ofEntry(path) : RealPaths.of(path);
        if (real.isEmpty()) {
            return Optional.of("it leads through a link that cannot be followed");
        }
        return brokenRule(new Location.Local(real.get()), use)
                .map(reason -> "it leads elsewhere through a link, and " + reason);
    }

    private Optional<String> brokenRule(Location place, Use use) {
        return rules.stream()
                .filter(rule -> !rule.allows().test(place, use))
                .map(Rule::reason)
                .findFirst();
    }

    /** S3 takes a key literally, but a proxy or another store may resolve these names. */
    private static boolean isPlain(Location place) {
        Stream<String> names = switch (place) {
            case Location.Local(Path path) -> Streams.stream(path).map(Path::toString);
            case Location.S3(String bucket, String key) ->
                Splitter.on('/').splitToStream(key.isEmpty() ? bucket : bucket + "/" + key);
        };
        return names.noneMatch(name -> name.isEmpty() || name.equals(".") || name.equals(".."));
    }

    private static BiPredicate<Location, Use> under(List<Location> readOnly, List<Location> readWrite) {
        Folders readable = Folders.of(readOnly);
        Folders writable = Folders.of(readWrite);
        return (place, use) -> writable.cover(place) || (use == Use.READ && readable.cover(place));
    }

    private Confinement and(Rule rule) {
        return new Confinement(Stream.concat(rules.stream(), Stream.of(rule)).toList());
    }

    /** What is to be done with a place. */
    enum Use {
        READ,
        WRITE,
        DELETE,
        /** Deleting it along with all that it holds. */
        CLEAR
    }

    private record Rule(BiPredicate<Location, Use> allows, String reason) {}

    /** Folders, each under its given name and under the one that its links led to when the rule was made. */
    private record Folders(List<Location> names) {
        static Folders of(List<Location> folders) {
            Stream<Location> real = folders.stream()
                    .flatMap(folder ->
                            folder instanceof Location.Local(Path path) ? RealPaths.of(path).stream() : Stream.empty())
                    .map(Location.Local::new);
            return new Folders(Stream.concat(folders.stream(), real).distinct().toList());
        }

        boolean cover(Location place) {
            return names.stream().anyMatch(place::isWithin);
        }

        boolean lieIn(Location place) {
            return names.stream().anyMatch(folder -> folder.isWithin(place));
        }
    }
}
