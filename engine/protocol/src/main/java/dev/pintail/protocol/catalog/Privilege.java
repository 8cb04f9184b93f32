package dev.pintail.protocol.catalog;

/** What a tenant may do with another's table. */
public enum Privilege {
    SELECT,
    /** Read, insert, overwrite, update, merge and delete rows. */
    MODIFY;

    public boolean includes(Privilege other) {
        return compareTo(other) >= 0;
    }
}
