package dev.pintail.benchmarks.spark;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.CaseFile;
import dev.pintail.e2e.answers.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes Spark's answers beside each case file. Statements that fail are listed, since a typo fails too. */
public final class RecordAnswers {
    private RecordAnswers() {}

    public static void main(String[] paths) throws IOException {
        try (SparkEngine spark = new SparkEngine()) {
            for (String path : paths) {
                record(new CaseFile(Path.of(path)), spark);
            }
        }
    }

    private static void record(CaseFile file, SparkEngine spark) throws IOException {
        List<CaseFile.Answered> answered =
                file.runOn(query -> spark.measure(query).answer());
        Recording.write(
                file.answers(),
                answered.stream().map(CaseFile.Answered::recording).toList());
        System.out.println(file.answers() + ": " + answered.size() + " statements");
        for (CaseFile.Answered statement : answered) {
            if (statement.answer() instanceof Answer.Failed failed) {
                System.out.println("  " + failed.condition() + ": "
                        + statement.query().sql().replace('\n', ' '));
            }
        }
    }
}
