package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The winning attempts of a stage, and where their shuffle output is. Other kinds of output have no partitions. */
final class Shuffle {
    private final Output destination;
    private final int partitions;
    private final SortedMap<Integer, Winner> winners = new TreeMap<>();
    private final Map<String, PartitionSizes> byHolder = new HashMap<>();
    private final Edition edition;
    private long rows;
    private long fileBytes;

    Shuffle(Stage stage) {
        this.destination = stage.fragment().output();
        this.partitions = destination instanceof Output.Shuffle shuffle ? shuffle.partitions() : 0;
        this.edition = new Edition(stage);
    }

    Edition edition() {
        return edition;
    }

    /** In task order. */
    Collection<Winner> winners() {
        return winners.values();
    }

    long rows() {
        return rows;
    }

    /** The job's failure, if this product would take its result past the limit. */
    Optional<Failure> excessWith(Product product) {
        return destination instanceof Output.Result result
                ? result.excess(new DataSize(fileBytes + bytesOf(product.files())))
                : Optional.empty();
    }

    boolean hasWinner(int task) {
        return winners.containsKey(task);
    }

    boolean has(Portion.Partitions range) {
        return 0 <= range.from() && range.from() <= range.to() && range.to() <= partitions;
    }

    /** Whether the product gives a size for each partition that later stages may ask for. */
    boolean accepts(Product product) {
        return product.partitions().size() == partitions;
    }

    void add(Winner winner) {
        winners.put(winner.id().task(), winner);
        rows += winner.rows();
        fileBytes += bytesOf(winner.files());
        edition.won(winner.id());
        winner.holder().ifPresent(holder -> {
            byHolder.merge(holder.id(), winner.sizes(), PartitionSizes::plus);
            holder.hold(winner.id(), winner.sizes().totalSize());
        });
    }

    /** Lets the tasks without a winner count as having given other rows, now that they are to run again. */
    void reopen() {
        edition.forgetUnless(this::hasWinner);
    }

    void spooled(AttemptId attempt, String address) {
        Winner winner = winners.get(attempt.task());
        if (winner != null && winner.id().equals(attempt)) {
            winners.put(attempt.task(), winner.spooledAt(address));
        }
    }

    /** Removes and returns the winners whose output only this executor had. */
    List<Winner> removeHeldBy(Executor executor) {
        return byHolder.remove(executor.id()) == null
                ? List.of()
                : remove(winner -> winner.holder().equals(Optional.of(executor)));
    }

    List<Winner> remove(Set<AttemptId> attempts) {
        return remove(winner -> attempts.contains(winner.id()));
    }

    List<Winner> removeAll() {
        byHolder.clear();
        return remove(_ -> true);
    }

    /** The outputs that have rows in the range, in task order. */
    List<ToExecutor.Upstream> upstream(int input, Portion.Partitions range) {
        return winners().stream()
                .filter(output -> output.sizes().rows(range) > 0)
                .map(output -> new ToExecutor.Upstream(
                        input, output.id(), output.address(), output.sizes().rows(range)))
                .toList();
    }

    void addBytesByHolder(Portion.Partitions range, Map<String, Long> bytes) {
        byHolder.forEach((holder, sizes) -> bytes.merge(holder, sizes.bytes(range), Long::sum));
    }

    long bytes(Portion.Partitions range) {
        return winners().stream()
                .mapToLong(winner -> winner.sizes().bytes(range))
                .sum();
    }

    DataSize size() {
        return winners().stream().map(winner -> winner.sizes().totalSize()).reduce(DataSize.ZERO, DataSize::plus);
    }

    Product product() {
        return new Product(
                rows,
                winners().stream()
                        .map(Winner::sizes)
                        .reduce(PartitionSizes::plus)
                        .orElseThrow()
                        .toList(),
                winners().stream().flatMap(winner -> winner.answer().stream()).toList(),
                winners().stream().flatMap(winner -> winner.files().stream()).toList());
    }

    private static long bytesOf(List<Product.WrittenFile> files) {
        return files.stream().mapToLong(file -> file.size().bytes()).sum();
    }

    private List<Winner> remove(Predicate<Winner> test) {
        List<Winner> removed = winners().stream().filter(test).toList();
        for (Winner winner : removed) {
            winners.remove(winner.id().task());
            rows -= winner.rows();
            fileBytes -= bytesOf(winner.files());
            winner.holder().ifPresent(holder -> holder.letGo(winner.id()));
        }
        return removed;
    }
}
