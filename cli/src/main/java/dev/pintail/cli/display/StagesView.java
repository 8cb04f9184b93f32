package dev.pintail.cli.display;

import static dev.pintail.cli.display.Table.Column.left;
import static dev.pintail.cli.display.Table.Column.right;

import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.TableInput;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** A job's stages: their numbers in a table, and then what each does and the lines behind it. */
record StagesView(Output output, InstantSource clock) {
    private static final int MOST_LINES = 12;
    private static final int LONGEST_LINE = 100;

    void show(List<StageDetail> stages) {
        Table table = new Table(
                List.of(
                        right("stage"),
                        left("reads"),
                        right("tasks"),
                        right("retries"),
                        right("rows"),
                        right("time"),
                        right("median task"),
                        right("longest"),
                        right("memory asked"),
                        right("used"),
                        right("shuffled"),
                        right("spilled")),
                output);
        stages.forEach(stage -> table.add(numbers(stage)));
        table.flush();
        stages.forEach(this::describe);
    }

    private List<String> numbers(StageDetail stage) {
        StageStatus status = stage.status();
        StageDetail.Skew skew = stage.skew();
        return List.of(
                String.valueOf(status.id()),
                status.inputs().stream().map(String::valueOf).collect(Collectors.joining(", ")),
                status.finishedTasks() + "/" + status.tasks(),
                String.valueOf(stage.retries()),
                String.valueOf(status.rows()),
                stage.started() == null
                        ? ""
                        : Text.seconds(Duration.between(
                                stage.started(), Objects.requireNonNullElseGet(stage.ended(), clock::instant))),
                skew == null ? "" : Text.seconds(skew.medianTime()),
                skew == null ? "" : Text.seconds(skew.longestTime()),
                stage.memoryAsked().toString(),
                status.metrics().peakMemory().toString(),
                status.metrics().shuffleBytes().toString(),
                status.metrics().spilledBytes().toString());
    }

    private void describe(StageDetail stage) {
        output.println("");
        print("Stage " + stage.status().id() + ": " + stage.status().description());
        for (TableInput table : stage.tables()) {
            if (table.files() > 0) {
                print("  Reads " + table.bytes() + " in " + Text.count(table.files(), "file") + " of " + table.name());
            }
        }
        stage.sources().stream().limit(MOST_LINES).map(StagesView::source).forEach(this::print);
        if (stage.sources().size() > MOST_LINES) {
            print("  and " + Text.count(stage.sources().size() - MOST_LINES, "more line"));
        }
    }

    private static String source(StageDetail.SourceLine line) {
        if (line.file() != null) {
            return "  " + line.file() + ":" + line.line();
        }
        String text = Objects.requireNonNullElse(line.text(), "").replace('\t', ' ');
        return String.format(Locale.ROOT, "%5d  %s", line.line(), Text.head(text, LONGEST_LINE));
    }

    private void print(String line) {
        output.println(Text.printable(line));
    }
}
