package dev.pintail.planner;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import java.util.List;

/**
 * Hands out a query's stages as their inputs finish, so that each is planned on real sizes. The query is done when the
 * stage that writes the final output has finished. Not safe for concurrent use.
 */
public interface StagePlanner {
    /** The stages that read only tables. */
    List<Stage> start(Output finalOutput);

    /** The stages that can start now that this one has finished; perhaps none. */
    List<Stage> finished(int stage, Product product);
}
