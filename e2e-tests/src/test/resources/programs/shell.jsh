record Word(String text, int length) {}
int least = 2;
String shout(String text) { return text + "!"; }
var words = session.parallelize(List.of("a", "bb", "ccc")).map(s -> new Word(s, s.length()));
System.out.println(words.filter(w -> w.length() >= least).map(w -> shout(w.text())).collect());
least = 3;
String shout(String text) { return text + "?"; }
System.out.println(words.filter(w -> w.length() >= least).map(w -> shout(w.text())).collect());
System.out.println(session.sql("SELECT 'x' AS c").select(upper(col("c"))).collect().get(0).getString(0));
