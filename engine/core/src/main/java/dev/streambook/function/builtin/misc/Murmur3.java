package dev.streambook.function.builtin.misc;

import dev.streambook.data.Bytes;

/** The 32-bit MurmurHash3 as Spark has it, which mixes each of the last few bytes as a word of its own. */
final class Murmur3 implements HashKernel.Algorithm {
    static int hash(byte[] bytes, int seed) {
        return (int) new Murmur3().ofBytes(bytes, 0, bytes.length, seed);
    }

    @Override
    public long ofBytes(byte[] bytes, int start, int end, long seed) {
        int hash = (int) seed;
        int at = start;
        for (; at <= end - Integer.BYTES; at += Integer.BYTES) {
            hash = mix(hash, (int) Bytes.wordAt(bytes, at));
        }
        for (; at < end; at++) {
            hash = mix(hash, bytes[at]);
        }
        return finish(hash, end - start);
    }

    @Override
    public long ofNumber(long value, int width, long seed) {
        int hash = mix((int) seed, (int) value);
        return finish(width == Long.BYTES ? mix(hash, (int) (value >>> Integer.SIZE)) : hash, width);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5 + 0xe6546b64;
    }

    private static int finish(int mixed, int length) {
        int hash = mixed ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }
}
