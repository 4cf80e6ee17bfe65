package dev.streambook.connector.builtin.file.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.connector.builtin.file.DataFile;
import dev.streambook.connector.builtin.file.FileDecoder;
import dev.streambook.connector.builtin.file.FileFailures;
import dev.streambook.connector.builtin.file.FileFormat;
import dev.streambook.connector.builtin.file.InputChecksum;
import dev.streambook.connector.builtin.file.text.dialect.DialectSettler;
import dev.streambook.data.Chunk;
import dev.streambook.data.Schema;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.ReadReport;
import dev.streambook.format.TextFormat;
import dev.streambook.format.TextReader;
import dev.streambook.format.io.TextInput;
import dev.streambook.spi.option.Options;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/** What the formats made of lines share: opening, decoding and compressing their files. */
abstract class TextualFiles implements FileFormat {
    private static final int SAMPLED_FILES = 10;
    private static final Set<String> UNREADABLE = Set.of("lz4", "snappy", "lzo", "br", "zip", "7z", "xls", "xlsx");

    /** The format for reading {@code schema}, or an error if the options or a type do not fit. */
    abstract TextFormat reader(Schema schema, Options options, ZoneId zone);

    @Override
    public final FileDecoder decoder(Schema schema, Options options, ZoneId zone) {
        return new TextDecoder(
                reader(schema, options, zone), FormatOptions.encoding(options).orElse(UTF_8), options);
    }

    private record TextDecoder(TextFormat format, Charset encoding, Options options) implements FileDecoder {
        @Override
        public ReadReport read(DataFile file, List<Integer> columns, Consumer<Chunk> output) throws IOException {
            return read(input(file, encoding), columns, output);
        }

        @Override
        public ReadReport readAndSum(DataFile file, InputChecksum sum, List<Integer> columns, Consumer<Chunk> output)
                throws IOException {
            TextInput plain = input(file, encoding);
            return read(
                    new TextInput(
                            plain.name(),
                            plain.size(),
                            encoding,
                            () -> sum.watching(plain.stored().get())),
                    columns,
                    output);
        }

        private ReadReport read(TextInput input, List<Integer> columns, Consumer<Chunk> output) throws IOException {
            try {
                return TextReader.read(input, format, columns, output);
            } catch (StreamException e) {
                if (isSkipped(e, options)) {
                    throw new IOException(e.getMessage(), e);
                }
                throw e;
            }
        }
    }

    /** Shows the first files to {@code settler}, and more while it is in doubt, and returns the options that it adds. */
    static Optional<Options> settle(List<DataFile> files, DialectSettler settler, Options given) {
        Charset encoding = FormatOptions.encoding(given).orElse(UTF_8);
        int sampled = 0;
        for (DataFile file : files) {
            if (sampled >= SAMPLED_FILES && !settler.isInDoubt()) {
                break;
            }
            try {
                settler.observe(input(file, encoding));
                sampled += file.size() > 0 ? 1 : 0;
            } catch (IOException unreadable) {
                // The read of this file reports it, or skips it if the options say so.
            } catch (StreamException e) {
                if (!isSkipped(e, given)) {
                    throw e instanceof AnalysisException ? e : FileFailures.of(file, e);
                }
            }
        }
        return settler.settled()
                .map(all -> all.filter(key -> !given.asMap().containsKey(key))
                        .withAll(markedEncoding(files, given).asMap()));
    }

    /** Names the encoding if the first file's byte order mark says UTF-16, since Spark does not look for a mark. */
    static Options markedEncoding(List<DataFile> files, Options given) {
        if (files.isEmpty() || given.has(FormatOptions.ENCODING)) {
            return Options.NONE;
        }
        try (TextInput.Decoded text = input(files.get(0), UTF_8).open()) {
            boolean wide = text.charset().name().startsWith("UTF-16");
            return wide ? Options.NONE.with(FormatOptions.ENCODING.name(), "UTF-16") : Options.NONE;
        } catch (IOException | StreamException reportedByItsRead) {
            return Options.NONE;
        }
    }

    /** Shows every file to {@code inference}. */
    static void observeAll(List<DataFile> files, IOConsumer<TextInput> inference, Options options) {
        Charset encoding = FormatOptions.encoding(options).orElse(UTF_8);
        for (DataFile file : files) {
            try {
                inference.accept(input(file, encoding));
            } catch (IOException e) {
                FileFailures.skipOrThrow(file, e, options);
            } catch (StreamException e) {
                if (!isSkipped(e, options)) {
                    throw FileFailures.of(file, e);
                }
            }
        }
    }

    /** A file in another encoding is sound, so no error advises skipping it. It is skipped if the user has asked. */
    private static boolean isSkipped(StreamException e, Options options) {
        return ErrorCondition.MALFORMED_CHARACTER_CODING.equals(e.condition())
                && Boolean.parseBoolean(options.asMap().get("ignoreCorruptFiles"));
    }

    private static TextInput input(DataFile file, Charset encoding) {
        TextInput input = new TextInput(file.name(), file.size(), encoding, () -> open(file));
        if (UNREADABLE.contains(input.extension())) {
            throw new StreamException(
                    ErrorCondition.UNSUPPORTED_FEATURE,
                    "A ." + input.extension()
                            + " file cannot be read as text. Unpack it, compress it as .gz, .bz2, .xz or .zst, or save a workbook as CSV.");
        }
        return input;
    }

    /** A plain stream reads straight into the block, but only the newer API says why a file would not open. */
    private static InputStream open(DataFile file) throws IOException {
        try {
            return new FileInputStream(file.path().toFile());
        } catch (FileNotFoundException e) {
            return Files.newInputStream(file.path());
        }
    }
}
