import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.count;
import static dev.pintail.sdk.functions.date_format;
import static dev.pintail.sdk.functions.sum;
import static dev.pintail.sdk.functions.when;

import dev.pintail.sdk.Column;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;

/**
 * Turns CSV files of orders and customers into monthly revenue, as Parquet with a folder for each country.
 *
 * <pre>pintail run examples/SalesEtl.java examples/data/orders.csv examples/data/customers.csv revenue</pre>
 */
public final class SalesEtl {
    private SalesEtl() {}

    public static void main(String[] arguments) {
        if (arguments.length != 3) {
            System.err.println("Usage: pintail run SalesEtl.java ORDERS CUSTOMERS OUTPUT");
            System.exit(2);
        }
        try (Session session = Session.create()) {
            DataFrame orders = readCsv(session, arguments[0]);
            DataFrame customers = readCsv(session, arguments[1]);

            // A second run is refused, since the output has data by then. mode("overwrite") would replace it.
            monthlyRevenue(orders, customers).write().partitionBy("country").parquet(arguments[2]);

            session.read()
                    .parquet(arguments[2])
                    .orderBy("country", "month", "size")
                    .show();
        }
    }

    /** Without the option {@code inferSchema} every column is text, so the casts alone decide the types. */
    private static DataFrame readCsv(Session session, String path) {
        return session.read().option("header", true).csv(path);
    }

    private static DataFrame monthlyRevenue(DataFrame orders, DataFrame customers) {
        // A value that cannot be cast fails the job, with the line of its cast and the name of its file.
        Column quantity = col("quantity").cast("int");
        Column price = col("unit_price").cast("decimal(10,2)");
        Column day = col("ordered_on").cast("date");

        Column size = when(col("amount").geq(500), "large")
                .when(col("amount").geq(100), "medium")
                .otherwise("small");

        return orders.filter(col("status").notEqual("cancelled"))
                .withColumn("month", date_format(day, "yyyy-MM"))
                .withColumn("amount", quantity.multiply(price))
                .withColumn("size", size)
                .join(customers, "customer_id")
                .groupBy("country", "month", "size")
                .agg(count("*").as("orders"), sum("amount").as("revenue"));
    }
}
