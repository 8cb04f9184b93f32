import dev.pintail.sdk.Secret;
import dev.pintail.sdk.Session;

/** Reads the secret that its argument names, and lets it out in every way that it can by mistake. */
public class Leaky {
    public static void main(String[] arguments) throws Exception {
        try (Session session = Session.create()) {
            Secret secret = session.secret(arguments[0]);
            System.out.println(secret + " is " + secret.value() + ", of length " + secret.value().length());
            new ProcessBuilder("echo", "A child says", secret.value()).inheritIO().start().waitFor();
            throw new IllegalStateException("Wrong password " + secret.value());
        }
    }
}
