package dev.streambook.format.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.streambook.data.Bytes;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing buffer of bytes that is filled, drained and used again. Unlike the JDK's, it neither locks nor copies. */
public final class ByteSink extends OutputStream {
    private byte[] bytes = new byte[256];
    private int size;

    /** The content, up to {@link #size}. It is valid until the next change. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Keeps the first {@code newSize} bytes. */
    public void truncate(int newSize) {
        size = newSize;
    }

    public void add(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void add(byte[] source) {
        add(source, 0, source.length);
    }

    public void add(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, size, end - start);
        size += end - start;
    }

    public void add(String text) {
        add(text.getBytes(UTF_8));
    }

    public void addDigits(long value) {
        reserve("-9223372036854775808".length());
        size = NumberOutput.outputLong(value, bytes, size);
    }

    @Override
    public void write(int value) {
        add(value);
    }

    @Override
    public void write(byte[] source, int start, int length) {
        add(source, start, start + length);
    }

    /** The content as UTF-8 text. */
    @Override
    public String toString() {
        return Bytes.text(bytes, 0, size);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
        }
    }
}
