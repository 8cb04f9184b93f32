package dev.pintail.tables.schema;

import dev.pintail.protocol.catalog.Alteration;
import dev.pintail.protocol.catalog.Privilege;
import dev.pintail.protocol.catalog.TableDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who else may use a table. Grants are among its own properties, so they follow a renaming and end with a drop, and a
 * revocation is a commit that no write can overtake.
 */
public final class Grants {
    private static final String PREFIX = TableDefinition.RESERVED + "grant.";

    private Grants() {}

    /** By tenant. */
    public static SortedMap<String, Privilege> in(Map<String, String> properties) {
        SortedMap<String, Privilege> grants = new TreeMap<>();
        properties.forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                grants.put(key.substring(PREFIX.length()), Privilege.valueOf(value));
            }
        });
        return grants;
    }

    public static boolean allow(Map<String, String> properties, String tenant, Privilege wanted) {
        return Optional.ofNullable(in(properties).get(tenant))
                .filter(held -> held.includes(wanted))
                .isPresent();
    }

    /** Gives a tenant exactly this privilege, or none. */
    public static Alteration change(String tenant, @Nullable Privilege privilege) {
        return privilege == null
                ? new Alteration.Properties(Map.of(), Set.of(PREFIX + tenant))
                : new Alteration.Properties(Map.of(PREFIX + tenant, privilege.name()), Set.of());
    }
}
