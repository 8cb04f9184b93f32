package dev.pintail.tables;

import dev.pintail.protocol.catalog.CatalogChange;
import dev.pintail.protocol.catalog.FunctionDefinition;
import dev.pintail.protocol.catalog.IfExists;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Entries.Entry;
import dev.pintail.tables.store.Entries.Family;
import java.util.Optional;

/** A tenant's SQL functions. They are in our own store, whichever catalogue has the tables. */
record StoredFunctions(Entries entries) {
    private static final String KIND = "function";

    Optional<FunctionDefinition> find(QualifiedName name) {
        return entries.find(Family.FUNCTION, name).map(entry -> Json.read(entry.document(), FunctionDefinition.class));
    }

    void create(CatalogChange.CreateFunction create) {
        Optional<Entry> old = entries.find(Family.FUNCTION, create.function());
        if (old.isPresent() && create.ifExists() == IfExists.FAIL) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The function " + create.function() + " exists already: write CREATE OR REPLACE");
        }
        boolean keepsOld = old.isPresent() && create.ifExists() == IfExists.IGNORE;
        if (!keepsOld
                && !entries.swap(
                        Family.FUNCTION,
                        create.function(),
                        old,
                        Optional.of(new Entry(KIND, Json.write(create.definition()))))) {
            throw changedMeanwhile(create.function());
        }
    }

    void drop(QualifiedName name) {
        Optional<Entry> old = entries.find(Family.FUNCTION, name);
        if (old.isPresent() && !entries.swap(Family.FUNCTION, name, old, Optional.empty())) {
            throw changedMeanwhile(name);
        }
    }

    private static PintailException changedMeanwhile(QualifiedName name) {
        return new PintailException(
                ErrorCode.INPUT_CHANGED,
                "Another statement changed the function " + name + " at the same time. Run this one again");
    }
}
