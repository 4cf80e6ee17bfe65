package dev.streambook.format.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Stored text, to be read as UTF-8. Its name's extension gives the compression, and a byte order mark or else the
 * option {@code encoding} gives the encoding. Plain UTF-8 passes through untouched.
 *
 * @param name what to call it in messages
 * @param size how many stored bytes belong to it
 * @param stored opens the stored bytes, as often as it is asked
 */
public record TextInput(String name, long size, Charset encoding, IOSupplier<InputStream> stored) {
    private static final Map<String, String> COMPRESSORS = Map.of(
            "gz", "gz", "gzip", "gz", "bz2", "bzip2", "xz", "xz", "zst", "zstd", "zstd", "zstd", "deflate", "deflate");

    /** What a decoder leaves for bytes that it refuses, so that their line can be found. Unicode keeps it out of text. */
    private static final String UNDECODED = "\uFFFF";

    /** The open text, and the encoding that it comes from. */
    public record Decoded(InputStream utf8, Charset charset) implements AutoCloseable {
        /** Where a block first holds bytes that did not decode, or its size. */
        int firstUndecoded(ByteBlock block) {
            if (charset.equals(UTF_8)) {
                return Utf8.firstInvalid(block.bytes(), 0, block.size());
            }
            byte[] mark = UNDECODED.getBytes(UTF_8);
            int at = -1;
            do {
                at = Bytes.indexOf(block.bytes(), at + 1, block.size(), mark[0], mark[0]);
            } while (at < block.size() && !Bytes.startsWith(block.bytes(), at, block.size(), mark));
            return at;
        }

        @Override
        public void close() throws IOException {
            utf8.close();
        }
    }

    /** Opens the text from its start. It ends at {@link #size}, so that a batch stays the same if its file grows. */
    public Decoded open() throws IOException {
        InputStream in = BoundedInputStream.builder()
                .setInputStream(stored.get())
                .setMaxCount(size)
                .get();
        try {
            String compressor = COMPRESSORS.get(extension());
            return decode(
                    compressor == null || size == 0
                            ? in
                            : new CompressorStreamFactory(true)
                                    .createCompressorInputStream(compressor, new BufferedInputStream(in, 32 * 1024)));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** What follows the name's last point, in lower case. */
    public String extension() {
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    /** The number of the line that holds a byte of the text. It reads the text again, so that only a failure counts lines. */
    public long lineAt(long offset) {
        try (LineNumberReader lines =
                new LineNumberReader(new InputStreamReader(open().utf8(), StandardCharsets.ISO_8859_1))) {
            IOUtils.skip(lines, offset);
            return lines.getLineNumber() + 1L;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Decoded decode(InputStream in) throws IOException {
        BOMInputStream unmarked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = unmarked.hasBOM() ? Charset.forName(unmarked.getBOMCharsetName()) : encoding;
        // Nearly any bytes decode as UTF-16, so a file of another encoding would pass for one.
        if (charset.equals(StandardCharsets.UTF_16) && unmarked.read() >= 0) {
            throw new StreamException(
                    ErrorCondition.MALFORMED_CHARACTER_CODING,
                    "It has no byte order mark, which encoding=UTF-16 needs. Set encoding to UTF-8, UTF-16LE or UTF-16BE.");
        }
        if (charset.equals(UTF_8)) {
            return new Decoded(unmarked, UTF_8);
        }
        InputStreamReader letters = new InputStreamReader(
                unmarked,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(UNDECODED));
        return new Decoded(
                ReaderInputStream.builder().setReader(letters).setCharset(UTF_8).get(), charset);
    }
}
