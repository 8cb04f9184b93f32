package dev.pintail.sdk.client;

import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.TenantReport;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tenants, keys and audit log of one service. All but {@link #report} takes an admin. It fails as {@link ServiceClient} does. */
public final class TenantClient {
    private static final String KEYS = "/v1/keys";

    private final Transport transport;

    TenantClient(Transport transport) {
        this.transport = transport;
    }

    /**
     * The tenants that the caller may see, with their use in a period of whole days in UTC.
     *
     * @param from the first day, or null for the first of the last day's month
     * @param to the last day, or null for today
     */
    public TenantReport report(@Nullable LocalDate from, @Nullable LocalDate to) {
        String path = "/v1/tenants?from=" + Objects.toString(from, "") + "&to=" + Objects.toString(to, "");
        return transport.parse(transport.get(path), TenantReport.class);
    }

    /** The answer is the only place where the key's secret is ever shown. */
    public NewKey createKey(KeyRequest request) {
        return transport.parse(transport.post(KEYS, Json.write(request)), NewKey.class);
    }

    /** Every key that there has been, oldest first. */
    public List<ApiKey> keys() {
        return List.of(transport.parse(transport.get(KEYS), ApiKey[].class));
    }

    /** Once this returns, the key opens nothing, and nor does anything that was made with it. */
    public ApiKey revokeKey(String id) {
        if (!id.matches("[0-9a-f]{12}")) {
            // A whole key, given by mistake, must not go into a URL or a message.
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST, "A key's id is the 12 characters that follow 'pintail_' in the key");
        }
        return transport.parse(transport.post(KEYS + "/" + id + "/revoke", ""), ApiKey.class);
    }

    /**
     * Entries of the audit log, newest first.
     *
     * @param before the number of the last entry of the page before, or null for the first page
     */
    public List<AuditEntry> audit(int limit, @Nullable Long before) {
        String path = "/v1/audit?limit=" + limit + "&before=" + Objects.toString(before, "");
        return List.of(transport.parse(transport.get(path), AuditEntry[].class));
    }
}
