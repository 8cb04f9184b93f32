package dev.pintail.controlplane.tenant;

import dev.pintail.controlplane.setting.Variables;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Reads the tenants once, as the service starts. */
@Singleton
final class TenantWiring {
    @Produces
    @Singleton
    Tenants tenants() {
        return Tenants.from(new Variables(System.getenv()));
    }
}
