package dev.pintail.controlplane.telemetry.metrics;

import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Registers metrics under the service's prefix. A label's values are an enum's or the declared tenants, so they are bounded, and each series
 * exists from the start, so its first event shows in a rate.
 */
record Instruments(PrometheusRegistry registry) {
    static final double[] SECONDS = {0.01, 0.03, 0.1, 0.3, 1, 2, 5, 10, 30, 60, 180, 600, 1800, 7200};

    private static final String PREFIX = "pintail_";

    static double seconds(Duration time) {
        return Math.max(0, time.toNanos() / 1e9);
    }

    static double seconds(Instant from, Instant to) {
        return seconds(Duration.between(from, to));
    }

    CounterDataPoint counter(String name, String help) {
        return counterBuilder(name, help).register(registry);
    }

    <E extends Enum<E>> Function<E, CounterDataPoint> counter(String name, String help, String label, Class<E> values) {
        return each(values, labelledCounter(name, help, label)::labelValues);
    }

    Counter labelledCounter(String name, String help, String... labels) {
        return counterBuilder(name, help).labelNames(labels).register(registry);
    }

    DistributionDataPoint histogram(String name, String help, double[] bounds) {
        return histogramBuilder(name, help, bounds).register(registry);
    }

    /** A histogram of seconds. */
    <E extends Enum<E>> Function<E, DistributionDataPoint> timer(
            String name, String help, String label, Class<E> values) {
        return each(values, labelledTimer(name, help, label)::labelValues);
    }

    Histogram labelledTimer(String name, String help, String... labels) {
        return histogramBuilder(name, help, SECONDS).labelNames(labels).register(registry);
    }

    void gauge(String name, String help, DoubleSupplier reading) {
        labelledGauge(name, help, gauge -> gauge.call(reading.getAsDouble()));
    }

    <E extends Enum<E>> void gauge(
            String name, String help, String label, Class<E> values, ToDoubleFunction<E> reading) {
        labelledGauge(
                name,
                help,
                gauge -> EnumSet.allOf(values).forEach(value -> gauge.call(reading.applyAsDouble(value), text(value))),
                label);
    }

    void labelledGauge(String name, String help, Consumer<GaugeWithCallback.Callback> readings, String... labels) {
        GaugeWithCallback.builder()
                .name(PREFIX + name)
                .help(help)
                .labelNames(labels)
                .callback(readings)
                .register(registry);
    }

    private static Counter.Builder counterBuilder(String name, String help) {
        return Counter.builder().name(PREFIX + name).help(help).withoutExemplars();
    }

    private static Histogram.Builder histogramBuilder(String name, String help, double[] bounds) {
        return Histogram.builder()
                .name(PREFIX + name)
                .help(help)
                .withoutExemplars()
                .classicOnly()
                .classicUpperBounds(bounds);
    }

    private static <E extends Enum<E>, T> Function<E, T> each(Class<E> values, Function<String, T> series) {
        Map<E, T> all = new EnumMap<>(values);
        EnumSet.allOf(values).forEach(value -> all.put(value, series.apply(text(value))));
        return value -> Objects.requireNonNull(all.get(value));
    }

    static String text(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
