package dev.pintail.e2e.workload;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import java.util.Map;

/** A benchmark's queries, in the text of Spark's own tests, with the tables that they read. */
public interface QuerySet {
    /** The folder, local or on S3, that has a folder of Parquet files for each table. */
    String location();

    /** The path of each table. */
    Map<String, String> tables();

    /** The query with a name such as {@code q14a}. */
    Query query(String name);

    /** The answer, less what may differ between two engines that are both right. */
    default Answer comparable(String name, Answer answer) {
        return answer;
    }

    /** The answer as the tests keep it. */
    default Recording recording(String name, Answer answer) {
        return Recording.of(name, query(name), comparable(name, answer));
    }
}
