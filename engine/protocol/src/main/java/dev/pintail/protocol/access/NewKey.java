package dev.pintail.protocol.access;

/**
 * A key that has just been created.
 *
 * @param secret the bearer token, which the service does not keep
 */
public record NewKey(ApiKey key, String secret) {
    @Override
    public String toString() {
        return "NewKey[" + key + "]";
    }
}
