package dev.pintail.functions.hash;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** MurmurHash3 in 32 bits as Spark has it, which mixes each byte after the last whole word as a word of its own. */
public final class Murmur3 {
    private Murmur3() {}

    public static int hash(byte[] bytes, int seed) {
        ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int hash = seed;
        while (rest.hasRemaining()) {
            int word = rest.remaining() >= Integer.BYTES ? rest.getInt() : rest.get();
            hash = Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5
                    + 0xe6546b64;
        }
        hash ^= bytes.length;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }
}
