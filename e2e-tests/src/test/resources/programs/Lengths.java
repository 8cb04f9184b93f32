import dev.pintail.sdk.Session;

record Word(String text, int length) {}

void main(String[] arguments) {
    try (Session session = Session.create()) {
        int total = session.parallelize(List.of(arguments))
                .map(text -> new Word(text, text.length()))
                .map(Word::length)
                .reduce(Integer::sum);
        IO.println(total);
        System.err.println("a remark");
    }
    System.exit(7);
}
