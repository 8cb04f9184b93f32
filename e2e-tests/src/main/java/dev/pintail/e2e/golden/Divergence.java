package dev.pintail.e2e.golden;

import dev.pintail.e2e.golden.Effect.Thing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a session's state differs from Spark's, because a statement that changes it had another outcome. A query that
 * touches such state is not run, so it can be neither right by luck nor wrong for want of its set-up.
 */
final class Divergence {
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** The causes, by what they left different. */
    private final Map<Thing, String> things = new LinkedHashMap<>();

    private final Map<String, String> settings = new LinkedHashMap<>();

    /** What exists here, with the words through which it reads other things. */
    private final Map<Thing, Set<String>> made = new LinkedHashMap<>();

    static Set<String> words(String sql) {
        return WORD.matcher(sql.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The first cause for which the query's answer might differ from Spark's through no fault of its own. */
    Optional<String> obstacle(GoldenQuery query, Effect effect) {
        if (effect instanceof Effect.Setting || effect instanceof Effect.Removal) {
            return Optional.empty();
        }
        Set<String> names = reachedBy(query.sql());
        boolean listsThings = query.sql().regionMatches(true, 0, "show", 0, "show".length());
        return Stream.concat(
                        settings.entrySet().stream()
                                .filter(entry ->
                                        SparkSetting.named(entry.getKey()).reaches(query)),
                        things.entrySet().stream()
                                .filter(entry -> listsThings
                                        || names.contains(entry.getKey().name()))
                                .filter(entry -> !effect.equals(new Effect.Creation(entry.getKey()))))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** The words of a statement, and of the views that it reads. */
    Set<String> reachedBy(String sql) {
        Set<String> names = words(sql);
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            made.forEach((thing, read) -> {
                if (names.contains(thing.name())) {
                    names.addAll(read);
                }
            });
        }
        return names;
    }

    /** Notes that a statement took effect both in Spark and here. */
    void agree(Effect effect, String sql) {
        if (effect instanceof Effect.Setting setting) {
            settings.remove(setting.key());
        } else if (effect instanceof Effect.Creation creation) {
            things.remove(creation.thing());
            Set<String> words = words(sql);
            made.put(creation.thing(), words.contains("view") || words.contains("function") ? words : Set.of());
        } else if (effect instanceof Effect.Removal removal) {
            target(removal).ifPresent(thing -> {
                things.remove(thing);
                made.remove(thing);
            });
        }
    }

    /** Notes that a statement took effect in only one of Spark and here. */
    void differ(Effect effect, String cause) {
        if (effect instanceof Effect.Setting setting) {
            String value = setting.value();
            if (value == null || value.equals(SparkSetting.named(setting.key()).standard())) {
                settings.remove(setting.key());
            } else {
                settings.put(setting.key(), cause);
            }
        } else if (effect instanceof Effect.Creation creation) {
            things.put(creation.thing(), cause);
        } else if (effect instanceof Effect.Change change) {
            change.things().forEach(thing -> things.putIfAbsent(thing, cause));
        } else if (effect instanceof Effect.Removal removal) {
            // What was never made here is now gone from both.
            target(removal)
                    .ifPresent(thing -> things.compute(thing, (key, old) -> made.containsKey(key) ? cause : null));
        }
    }

    /** The things that exist here, newest first. */
    List<Thing> leftOver() {
        List<Thing> left = new ArrayList<>(made.keySet());
        Collections.reverse(left);
        return left;
    }

    private Optional<Thing> target(Effect.Removal removal) {
        return removal.candidates().stream()
                .filter(thing -> things.containsKey(thing) || made.containsKey(thing))
                .findFirst();
    }
}
