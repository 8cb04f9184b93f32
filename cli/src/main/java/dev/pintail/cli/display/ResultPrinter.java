package dev.pintail.cli.display;

import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.sdk.client.ResultFormat;
import dev.pintail.sdk.client.ServiceClient;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Prints what successful jobs left. Interrupting the thread stops a long result. */
public final class ResultPrinter {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Format format;
    private final Output output;

    public ResultPrinter(Format format, Output output) {
        this.format = format;
        this.output = output;
    }

    public void print(ServiceClient client, JobStatus job) {
        Outcome outcome = Objects.requireNonNull(job.outcome(), "a successful job has an outcome");
        try {
            if (format == Format.TABLE) {
                show(client, job.id(), outcome);
            } else if (outcome instanceof Outcome.Rows || outcome instanceof Outcome.Explained) {
                copy(client, job.id());
            }
        } catch (InterruptedIOException e) {
            throw new PintailException(ErrorCode.CANCELLED, "Stopped before the end of the result", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void show(ServiceClient client, String id, Outcome outcome) throws IOException {
        switch (outcome) {
            case Outcome.Rows rows -> {
                try (InputStream csv = new Interruptible(client.result(id, ResultFormat.CSV))) {
                    RowTable.print(rows, csv, output);
                }
            }
            case Outcome.Explained explained -> output.println(Text.printableLines(explained.plan()));
            case Outcome.Written written -> output.println("Wrote " + JobView.describe(written));
            case Outcome.Several several -> {
                for (Outcome part : several.outcomes()) {
                    show(client, id, part);
                }
            }
            case Outcome.Defined _, Outcome.Exited _ -> {}
        }
    }

    private void copy(ServiceClient client, String id) throws IOException {
        ResultFormat encoding = format == Format.CSV ? ResultFormat.CSV : ResultFormat.JSON;
        try (InputStream result = new Interruptible(client.result(id, encoding))) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int length = result.read(buffer); length >= 0; length = result.read(buffer)) {
                output.write(buffer, length);
            }
        }
    }

    private static final class Interruptible extends FilterInputStream {
        Interruptible(InputStream result) {
            super(result);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (Thread.interrupted()) {
                throw new InterruptedIOException();
            }
            return in.read(buffer, offset, length);
        }
    }
}
