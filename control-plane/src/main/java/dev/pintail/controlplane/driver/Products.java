package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.job.Driver.Completion;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.storage.Location;
import dev.pintail.storage.dataset.Commit;
import dev.pintail.storage.dataset.Decision;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a job's tasks wrote for each of its deliveries.
 *
 * @param outputs in the order of the deliveries; empty for one that was skipped
 */
record Products(List<Delivery> deliveries, List<Optional<Output>> outputs, Map<Output, Product> written) {
    /** The files that wait for a commit. */
    List<Commit.Staged> staged() {
        return deliveries.stream()
                .flatMap(delivery -> delivery instanceof Delivery.ToFolder write
                        ? of(write)
                                .map(product -> new Commit.Staged(write.folder(), write.rules(), files(product)))
                                .stream()
                        : Stream.empty())
                .toList();
    }

    /** What the job leaves if this decision is carried out. */
    Completion completion(Decision decision) {
        List<Outcome> outcomes =
                deliveries.stream().map(delivery -> outcome(delivery, decision)).toList();
        List<String> resultFiles = deliveries.stream()
                .filter(Delivery.ToResult.class::isInstance)
                .flatMap(result -> files(of(result).orElseThrow()).stream())
                .map(Location::name)
                .toList();
        return new Completion(outcomes.size() == 1 ? outcomes.getFirst() : new Outcome.Several(outcomes), resultFiles);
    }

    private Outcome outcome(Delivery delivery, Decision decision) {
        return switch (delivery) {
            case Delivery.ToResult result ->
                new Outcome.Rows(result.schema(), of(result).orElseThrow().rows());
            case Delivery.ToFolder write ->
                of(write)
                        .filter(_ -> decision.changes(write.folder()))
                        .map(product -> new Outcome.Written(
                                write.folder().toString(), product.files().size(), product.rows()))
                        .orElse(new Outcome.Written(write.folder().toString(), 0, 0));
        };
    }

    private Optional<Product> of(Delivery delivery) {
        return outputs.get(deliveries.indexOf(delivery)).map(written::get);
    }

    private static List<Location> files(Product product) {
        return product.files().stream()
                .map(file -> Location.of(file.location()))
                .toList();
    }
}
