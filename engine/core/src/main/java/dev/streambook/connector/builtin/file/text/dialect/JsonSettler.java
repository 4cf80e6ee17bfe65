package dev.streambook.connector.builtin.file.text.dialect;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.streambook.data.ArrayOf;
import dev.streambook.data.Bytes;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.TextReader;
import dev.streambook.format.io.BlockReader;
import dev.streambook.format.io.ByteBlock;
import dev.streambook.format.io.Lines;
import dev.streambook.format.io.RecordBoundary;
import dev.streambook.format.io.TextInput;
import dev.streambook.format.json.JsonFormat;
import dev.streambook.format.json.JsonOptions;
import dev.streambook.format.json.JsonScanner;
import dev.streambook.format.json.JsonSyntax;
import dev.streambook.format.json.MalformedJson;
import dev.streambook.format.value.NumberMarks;
import dev.streambook.spi.option.Option;
import dev.streambook.spi.option.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Settles JSON: whether records span lines, the patterns of dates, and whether names are in another letter case. The
 * sample is one block from the top of each file, which may end in the middle of a record.
 */
public final class JsonSettler implements DialectSettler {
    /** It changes no read here, and is kept so that the table is not handed to Spark. */
    public static final Option CONCATENATED = Option.flag(
            "concatenated",
            "Says that a multiLine file holds one value after another, of which Spark would read only the first.");

    private static final int LINES_FOR_NAMES = 20;

    private final List<Place> places = new ArrayList<>();
    private final List<ValueEvidence> dates = new ArrayList<>();
    private final Place root;
    private final JsonScanner scanner;
    private final Lines lines;
    private Options options;
    private boolean sawText;

    /** A field of the schema, at any depth, and what the files show of it. An array stands for its elements. */
    private final class Place {
        final String name;
        final List<Place> fields = new ArrayList<>();
        final Set<String> spellings = new HashSet<>();
        final ValueEvidence values;

        Place(String name, Type declared) {
            Type type = declared;
            while (type instanceof ArrayOf array) {
                type = array.element();
            }
            this.name = name;
            this.values = new ValueEvidence(Optional.of(type), NumberMarks.POINT);
            places.add(this);
            if (type instanceof Schema struct) {
                struct.fields().forEach(field -> fields.add(new Place(field.name(), field.type())));
            } else if (values.mayBeDates()) {
                dates.add(values);
            }
        }
    }

    /** Starts from what the user gave. Without a {@code schema}, it is to be inferred. */
    public JsonSettler(Optional<Schema> schema, Options given) {
        options = given;
        root = new Place("", schema.orElse(Schema.of()));
        scanner = new JsonScanner(JsonSyntax.of(given));
        lines = FormatOptions.lines(given);
    }

    @Override
    public void observe(TextInput file) throws IOException {
        TextReader.scan(file, RecordBoundary.ANY_CHARACTER, BlockReader.BLOCK_BYTES, top -> {
            if (!sawText && !Bytes.isBlank(top.bytes(), 0, top.size())) {
                sawText = true;
                // With a mode, lines that are no records are what the user expects.
                if (!options.has(FormatOptions.MULTI_LINE) && !options.has(FormatOptions.MODE) && spansLines(top)) {
                    options = options.with(FormatOptions.MULTI_LINE.name(), "true");
                }
            }
            observe(top, file.name());
            return false;
        });
        if (options.flag(FormatOptions.MULTI_LINE) && !options.has(CONCATENATED) && holdsSeveralValues(file)) {
            options = options.with(CONCATENATED.name(), "true");
        }
        if (isInDoubt()) {
            JsonFormat.scan(file, options, block -> {
                observe(block, file.name());
                return isInDoubt();
            });
        }
    }

    @Override
    public boolean isInDoubt() {
        return ValueEvidence.isInDoubt(dates, options);
    }

    @Override
    public Optional<Options> settled() {
        List<Place> inOtherCase = places.stream()
                .filter(place -> !Set.of(place.name).containsAll(place.spellings))
                .toList();
        Options shown = ValueEvidence.settle(dates, options);
        // If the files have the exact name too, the two may be different fields.
        if (!inOtherCase.isEmpty() && inOtherCase.stream().noneMatch(place -> place.spellings.contains(place.name))) {
            shown = shown.with(JsonOptions.IGNORE_FIELD_CASE.name(), "true");
        }
        return sawText ? Optional.of(shown.withAll(options.asMap())) : Optional.empty();
    }

    private void observe(ByteBlock block, String file) {
        boolean multiLine = options.flag(FormatOptions.MULTI_LINE);
        for (int at = 0, line = 0; at < block.size() && (line < LINES_FOR_NAMES || wantsDates()); line++) {
            int end = multiLine ? block.size() : lines.endOfLine(block.bytes(), at, block.size());
            scanner.reset(block.bytes(), at, end);
            try {
                while (scanner.peek() != JsonScanner.Token.END) {
                    observe(root, block.isFirst() && line < LINES_FOR_NAMES, file);
                }
            } catch (MalformedJson cutOrMalformed) {
                // What came before it counts, and the read reports a bad record.
            }
            at = lines.nextLine(block.bytes(), end, block.size());
        }
    }

    private boolean wantsDates() {
        return !dates.stream().allMatch(ValueEvidence::rulesOutPatterns);
    }

    private void observe(Place place, boolean notesNames, String file) {
        JsonScanner.Token token = scanner.peek();
        if (token == JsonScanner.Token.ARRAY) {
            for (boolean more = scanner.enterArray(); more; more = scanner.nextElement()) {
                observe(place, notesNames, file);
            }
        } else if (token == JsonScanner.Token.OBJECT) {
            for (boolean more = scanner.enterObject(); more; more = scanner.nextField()) {
                Place field = fieldNamed(scanner.textAsString(), place, notesNames);
                if (field == null) {
                    scanner.skipValue();
                } else {
                    observe(field, notesNames, file);
                }
            }
        } else {
            scanner.skipValue();
            if (token == JsonScanner.Token.STRING && place.values.mayBeDates()) {
                place.values.observe(scanner.textAsString(), false, file);
            }
        }
    }

    /** The field that a reader would fill from a value of this name, if any. */
    private @Nullable Place fieldNamed(String name, Place struct, boolean notesNames) {
        boolean anyCase = !options.has(JsonOptions.IGNORE_FIELD_CASE) || options.flag(JsonOptions.IGNORE_FIELD_CASE);
        for (Place field : struct.fields) {
            if (anyCase ? field.name.equalsIgnoreCase(name) : field.name.equals(name)) {
                if (notesNames) {
                    field.spellings.add(name);
                }
                return field;
            }
        }
        return null;
    }

    /** Whether the first value is well formed, as far as the sample goes, and goes on past its line. */
    private boolean spansLines(ByteBlock top) {
        scanner.reset(top.bytes(), 0, top.size());
        int lineEnd = top.size();
        try {
            scanner.peek();
            lineEnd = lines.endOfLine(top.bytes(), scanner.position(), top.size());
            scanner.skipValue();
        } catch (MalformedJson malformed) {
            // A word or a number that the sample cuts off is refused at its start.
            boolean cut = top.size() - scanner.position() < "-Infinity".length();
            return cut && top.size() - lineEnd > BlockReader.BLOCK_BYTES / 2;
        }
        return scanner.position() > lineEnd;
    }

    /** The first value may be as long as the file, so Jackson passes over it, which needs none of it in memory. */
    private boolean holdsSeveralValues(TextInput file) throws IOException {
        JsonFactoryBuilder lenient = new JsonFactoryBuilder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxDocumentLength(FormatOptions.maxRecordBytes(options, true))
                        .build());
        Arrays.stream(JsonReadFeature.values()).forEach(lenient::enable);
        try (TextInput.Decoded text = file.open();
                JsonParser parser = lenient.build().createParser(text.utf8())) {
            parser.nextToken();
            return parser.skipChildren().nextToken() != null;
        } catch (JsonProcessingException reportedByItsRead) {
            return false;
        }
    }
}
