package dev.pintail.controlplane.tenant;

import dev.pintail.controlplane.setting.Variables;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The tenants that the operator has declared, and {@code default}, which always exists. They never change. */
public final class Tenants {
    public static final String VARIABLE = "PINTAIL_TENANTS";

    private final SortedMap<String, Tenant> byName = new TreeMap<>();

    private Tenants(List<Tenant> declared) {
        byName.put(Tenant.DEFAULT.name(), Tenant.DEFAULT);
        declared.forEach(tenant -> byName.put(tenant.name(), tenant));
    }

    public static Tenants of(Tenant... declared) {
        return new Tenants(List.of(declared));
    }

    /** Reads the file that the environment names, if any. Throws a {@link PintailException} that says what is wrong. */
    public static Tenants from(Variables variables) {
        return new Tenants(variables
                .read(VARIABLE, "a path", Path::of)
                .map(Declarations::read)
                .orElse(List.of()));
    }

    /** In the order of their names. */
    public List<Tenant> all() {
        return List.copyOf(byName.values());
    }

    /** Whether there is any but {@code default}. */
    public boolean areSeveral() {
        return byName.size() > 1;
    }

    /** Empty for a name that is not declared, which a stored job or key may still have. */
    public Optional<Tenant> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The tenant {@code default}, with what was declared of it. */
    public Tenant byDefault() {
        return find(Tenant.DEFAULT.name()).orElseThrow();
    }
}
