import dev.pintail.sdk.Session;

void main(String[] arguments) {
    try (Session session = Session.create()) {
        IO.println(session.job(arguments[0]).collect().getFirst().getLong(0));
    }
}
