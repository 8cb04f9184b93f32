package dev.pintail.shuffle;

import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.shuffle.flight.Peers;
import dev.pintail.shuffle.store.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Outputs that one executor holds, and that a reader takes from it in one stream; or else one spooled output. */
record Leg(String address, List<Upstream> outputs) {
    /** Legs that give the outputs in the order listed. */
    static List<Leg> inOrder(List<Upstream> upstream) {
        List<Leg> legs = new ArrayList<>();
        for (Upstream output : upstream) {
            if (output.rows() == 0) {
                continue;
            }
            if (legs.isEmpty()
                    || !Peers.isPeer(output.address())
                    || !legs.getLast().address.equals(output.address())) {
                legs.add(new Leg(output.address(), new ArrayList<>()));
            }
            legs.getLast().outputs.add(output);
        }
        return legs;
    }

    /**
     * One leg for each executor, going round from the reader's own. Its own rows so keep it busy while the first remote
     * ones arrive, and readers on different executors do not all turn to the same peer.
     */
    static List<Leg> byExecutor(List<Upstream> upstream, String ownAddress) {
        Comparator<Upstream> roundFromOwn = Comparator.comparing(
                        (Upstream output) -> output.address().compareTo(ownAddress) < 0)
                .thenComparing(Upstream::address);
        return inOrder(upstream.stream().sorted(roundFromOwn).toList());
    }

    boolean isCounted() {
        return outputs.getFirst().rows() != Upstream.UNCOUNTED;
    }

    long rows() {
        return outputs.stream().mapToLong(Upstream::rows).sum();
    }

    Selection selection(Portion.Partitions partitions) {
        return new Selection(outputs.stream().map(Upstream::attempt).toList(), partitions.from(), partitions.to());
    }
}
