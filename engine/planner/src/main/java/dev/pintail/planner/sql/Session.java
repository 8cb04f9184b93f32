package dev.pintail.planner.sql;

import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.job.SessionSettings;
import java.util.OptionalInt;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What a statement is read against: its parameters, and all that the earlier definitions have set up. */
final class Session {
    private final DagBuilder dag;
    private final Words words;
    private final Function<Token, @Nullable Origin> origins;
    private final TableNames tables;
    private final SessionSettings settings;

    Session(DagBuilder dag, Words words, SessionSettings settings, Function<Token, @Nullable Origin> origins) {
        this.settings = settings;
        this.dag = dag;
        this.words = words;
        this.origins = origins;
        this.tables = new TableNames(dag, this::definitionQueries);
    }

    DagBuilder dag() {
        return dag;
    }

    Words words() {
        return words;
    }

    SessionSettings settings() {
        return settings;
    }

    TableNames tables() {
        return tables;
    }

    /** Where a part of the job's own statement stands. */
    @Nullable
    Origin origin(Token token) {
        return origins.apply(token);
    }

    /** Reads the queries of the job's own statement. */
    QuerySyntax queries() {
        return new QuerySyntax(this, _ -> OptionalInt.empty(), origins);
    }

    /** Reads the queries of an earlier definition, in which a position would point at the wrong text. */
    QuerySyntax definitionQueries() {
        return new QuerySyntax(this, _ -> OptionalInt.empty(), _ -> null);
    }
}
