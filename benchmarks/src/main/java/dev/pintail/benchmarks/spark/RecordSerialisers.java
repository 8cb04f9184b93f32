package dev.pintail.benchmarks.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pintail.benchmarks.programs.Customer;
import dev.pintail.benchmarks.programs.Digest;
import dev.pintail.benchmarks.programs.Sale;
import dev.pintail.benchmarks.programs.Totals;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.spark.serializer.KryoRegistrator;

/** Registers the workloads' records with Kryo, each with a serialiser that needs no reflection. */
public final class RecordSerialisers implements KryoRegistrator {
    /** For Spark, which is given the name of this class. */
    public RecordSerialisers() {}

    @Override
    public void registerClasses(Kryo kryo) {
        register(
                kryo,
                Sale.class,
                in -> new Sale(in.readLong(), in.readLong(), in.readString(), in.readInt(), in.readLong()),
                (out, sale) -> {
                    out.writeLong(sale.id());
                    out.writeLong(sale.customer());
                    out.writeString(sale.product());
                    out.writeInt(sale.quantity());
                    out.writeLong(sale.cents());
                });
        register(
                kryo,
                Customer.class,
                in -> new Customer(in.readLong(), in.readString(), in.readString()),
                (out, customer) -> {
                    out.writeLong(customer.id());
                    out.writeString(customer.name());
                    out.writeString(customer.country());
                });
        register(kryo, Totals.class, in -> new Totals(in.readLong(), in.readLong()), (out, totals) -> {
            out.writeLong(totals.items());
            out.writeLong(totals.cents());
        });
        register(kryo, Digest.class, in -> new Digest(in.readLong(), in.readLong(), in.readLong()), (out, digest) -> {
            out.writeLong(digest.count());
            out.writeLong(digest.sum());
            out.writeLong(digest.weighted());
        });
    }

    private static <T> void register(
            Kryo kryo, Class<T> type, Function<Input, T> reader, BiConsumer<Output, T> writer) {
        kryo.register(type, new Serializer<T>() {
            @Override
            public void write(Kryo unused, Output out, T value) {
                writer.accept(out, value);
            }

            @Override
            public T read(Kryo unused, Input in, Class<T> ofType) {
                return reader.apply(in);
            }
        });
    }
}
