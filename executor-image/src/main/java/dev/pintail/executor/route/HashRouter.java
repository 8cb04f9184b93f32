package dev.pintail.executor.route;

/** Spreads keys evenly. Its hash is unrelated to the one that the kernel's tables go by. */
final class HashRouter extends KeyRouter {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final int partitions;

    HashRouter(int partitions) {
        this.partitions = partitions;
    }

    @Override
    int partition(byte[] keys, int start, int end) {
        long hash = (long) end - start;
        for (int at = start; at < end; at += Long.BYTES) {
            hash = mix(hash ^ word(keys, at, end));
        }
        return (int) Math.unsignedMultiplyHigh(mix(hash), partitions);
    }

    @Override
    int partitionOfNull() {
        return 0;
    }

    private static long mix(long bits) {
        return (bits ^ (bits >>> Integer.SIZE)) * GOLDEN_RATIO;
    }
}
