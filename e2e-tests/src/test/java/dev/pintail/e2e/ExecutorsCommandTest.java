package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import org.junit.jupiter.api.Test;

@EndToEnd
class ExecutorsCommandTest {
    @Test
    void withNoUrlItMeansTheServerOnThisMachine(Testbed testbed) {
        Server server = testbed.server();
        Pintail pintail = server.pintail()
                .with("PINTAIL_PORT", Integer.toString(server.url().getPort()));
        assertThat(testbed.session().range(3).count()).isEqualTo(3);

        Exit unknown = pintail.run("executors", "drain", "executor-0");

        assertThat(pintail.run("executors").output())
                .containsPattern("executor-\\d+ +\\| default +\\| ready")
                .contains("Limit");
        assertThat(unknown.code()).isNotZero();
        assertThat(unknown.err()).contains("There is no executor 'executor-0'");
        assertThat(testbed.command()
                        .run("executors", "history", "--limit", "10000")
                        .output())
                .containsPattern("start +\\| executor-1 ");
    }
}
