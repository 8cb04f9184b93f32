import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Strings;
import dev.pintail.sdk.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

public class App {
    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("die")) {
            Files.writeString(Path.of("starts"), "started\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            System.out.println("last words");
            Runtime.getRuntime().halt(9);
        }
        // It is not closed, as in many programs.
        Session session = Session.create();
        var numbers = session.parallelize(List.of(1));
        switch (arguments[0]) {
            case "libraries" -> System.out.println(libraries() + " / " + numbers.map(n -> libraries()).first());
            case "fail" -> numbers.map(n -> n / (n - 1)).collect();
            default -> numbers.foreach(n -> Thread.sleep(Long.MAX_VALUE));
        }
    }

    private static String libraries() {
        return ObjectMapper.owner() + ", " + Strings.owner();
    }
}
