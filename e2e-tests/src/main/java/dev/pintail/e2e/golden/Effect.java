package dev.pintail.e2e.golden;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement does to later ones, as far as its first words tell. Names are in lower case and unqualified. */
sealed interface Effect {
    /** It changes nothing. */
    record None() implements Effect {}

    /** It sets a key, or with a null value resets it. */
    record Setting(String key, @Nullable String value) implements Effect {}

    record Creation(Thing thing) implements Effect {}

    /** It drops the first of these that exists. */
    record Removal(List<Thing> candidates) implements Effect {}

    /** It alters these things, or their rows. */
    record Change(List<Thing> things) implements Effect {}

    /** Something that a statement can name. Things in different spaces may share a name. */
    record Thing(Space space, String name) {}

    enum Space {
        TEMPORARY_VIEW,
        TABLE,
        SCHEMA,
        FUNCTION,
        VARIABLE
    }

    static Effect of(String sql) {
        return Effects.read(sql);
    }
}
