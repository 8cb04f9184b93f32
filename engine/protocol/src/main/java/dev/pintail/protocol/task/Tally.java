package dev.pintail.protocol.task;

/** What was added to one accumulator: how many values, the sum of the integers and the sum of the others. */
public record Tally(long count, long integers, double reals) {
    public Tally plus(Tally other) {
        return new Tally(count + other.count, integers + other.integers, reals + other.reals);
    }
}
