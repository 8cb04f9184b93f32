package dev.pintail.controlplane.access;

import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.Role;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The tokens of the programs that this service is running. Each is a user of its program's tenant. Thread-safe. */
public final class ProgramTokens {
    private final Map<String, Credential> byHash = new ConcurrentHashMap<>();

    /** Makes a token that is good until the loan is closed. */
    public Loan lend(String job, Tenant tenant) {
        Token token = Token.generate();
        Identity identity = new Identity("program:" + job, tenant.name(), Role.USER, null);
        byHash.put(Digest.of(token.secret()), new Credential(Credential.Kind.PROGRAM, job, identity));
        return new Loan(token);
    }

    Optional<Credential> find(String offered) {
        return Optional.ofNullable(byHash.get(Digest.of(offered)));
    }

    void confirm(String job) {
        if (byHash.values().stream().noneMatch(program -> program.source().equals(job))) {
            throw new Denied("The program " + job + " has ended");
        }
    }

    /** One program's hold on its token. */
    public final class Loan implements AutoCloseable {
        private final Token token;

        private Loan(Token token) {
            this.token = token;
        }

        public Token token() {
            return token;
        }

        @Override
        public void close() {
            byHash.remove(Digest.of(token.secret()));
        }
    }
}
