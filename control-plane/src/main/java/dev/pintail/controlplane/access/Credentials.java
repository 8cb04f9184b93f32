package dev.pintail.controlplane.access;

import dev.pintail.controlplane.home.Token;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Turns each kind of credential into its {@link Caller}. Sign-ins and tickets end with the service. Thread-safe. */
public final class Credentials {
    public static final Duration TICKET_LIFE = Duration.ofMinutes(5);

    private final List<Token> tokens;
    private final Grants<Token> keysByCookie;
    private final Grants<Ticket> tickets;

    public Credentials(List<Token> tokens, InstantSource clock) {
        this.tokens = List.copyOf(tokens);
        this.keysByCookie = new Grants<>(SignIn.LIFE, clock);
        this.tickets = new Grants<>(TICKET_LIFE, clock);
    }

    public Optional<Caller> checkToken(String offered) {
        return tokens.stream().filter(token -> token.matches(offered)).findAny().map(_ -> Caller.TOKEN_HOLDER);
    }

    public SignIn signIn() {
        Token key = Token.generate();
        return new SignIn(keysByCookie.issue(key), key.secret());
    }

    public Optional<Caller> checkSignIn(SignIn offered) {
        return keysByCookie
                .find(offered.cookie())
                .filter(key -> key.matches(offered.key()))
                .map(_ -> Caller.SIGNED_IN_BROWSER);
    }

    public void signOut(String cookie) {
        keysByCookie.take(cookie);
    }

    /** A secret that lets its holder make this one request as the caller, once. It is for links, which have no headers. */
    public String issueTicket(Caller caller, String method, String path) {
        return tickets.issue(new Ticket(caller, method, path));
    }

    /** Spends the ticket, even if it was issued for another request. */
    public Optional<Caller> spendTicket(String offered, String method, String path) {
        return tickets.take(offered)
                .filter(ticket ->
                        ticket.method().equals(method) && ticket.path().equals(path))
                .map(Ticket::caller);
    }

    private record Ticket(Caller caller, String method, String path) {}
}
