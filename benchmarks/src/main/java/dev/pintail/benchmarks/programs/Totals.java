package dev.pintail.benchmarks.programs;

/** What some sales add up to. */
public record Totals(long items, long cents) {
    public Totals plus(Totals other) {
        return new Totals(items + other.items, cents + other.cents);
    }
}
