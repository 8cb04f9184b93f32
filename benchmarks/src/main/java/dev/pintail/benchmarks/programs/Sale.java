package dev.pintail.benchmarks.programs;

/** A row of the sales. No two have the same id. */
public record Sale(long id, long customer, String product, int quantity, long cents) {
    /** The same sale, at one percent off for each item. */
    public Sale discounted() {
        return new Sale(id, customer, product, quantity, cents * (100 - quantity) / 100);
    }

    public boolean isLarge() {
        return quantity > 2;
    }

    public Totals totals() {
        return new Totals(quantity, quantity * cents);
    }
}
