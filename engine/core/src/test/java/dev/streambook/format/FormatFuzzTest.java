package dev.streambook.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import dev.streambook.api.StreamException;
import dev.streambook.connector.Fixtures;
import dev.streambook.data.Kind;
import dev.streambook.data.Schema;
import dev.streambook.format.csv.CsvFormat;
import dev.streambook.format.csv.CsvInference;
import dev.streambook.format.csv.CsvSettings;
import dev.streambook.format.io.BlockReader;
import dev.streambook.format.io.ByteSink;
import dev.streambook.format.io.TextInput;
import dev.streambook.format.json.JsonFormat;
import dev.streambook.format.json.JsonInference;
import dev.streambook.format.json.JsonScanner;
import dev.streambook.format.json.JsonStrings;
import dev.streambook.format.json.JsonSyntax;
import dev.streambook.format.json.MalformedJson;
import dev.streambook.format.value.NumberParser;
import dev.streambook.spi.option.Options;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random input, against Jackson and univocity where they can say what is right. */
class FormatFuzzTest {
    private static final String JSON =
            "{\"a\":-12.5e3,\"b\":[1,true,null,\"x\\n\\u00e9\\ud83d\\ude00\"],\"c\":{\"k\":\"流\",\"l\":{}},\"d\":\"2024-03-01\"}";
    private static final String CSV = "a,b,c,d\n1.5,\"x,\"\"y\",2024-03-01 10:00,true\r\n2,\"p\nq\\\"\",1.3.2024,\n";

    private final Random random = new Random(7);

    @Test
    void theScannerAcceptsAndCopiesExactlyWhatJacksonDoes() throws IOException {
        JsonFactory jackson = new JsonFactory();
        JsonScanner scanner = new JsonScanner(
                JsonSyntax.of(Fixtures.options("allowSingleQuotes", "false", "allowNonNumericNumbers", "false")));
        int valid = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] text = ("[" + mutate(JSON, "{}[]\",:\\ue0-.1E tn/\t") + "]").getBytes(UTF_8);
            StringWriter expected = new StringWriter();
            boolean accepted = true;
            try (JsonParser parser = jackson.createParser(new String(text, UTF_8));
                    JsonGenerator out = jackson.createGenerator(expected)) {
                parser.nextToken();
                out.copyCurrentStructure(parser);
            } catch (JsonProcessingException malformed) {
                accepted = false;
            }
            ByteSink actual = new ByteSink();
            scanner.reset(text, 0, text.length);
            Throwable refusal = catchThrowable(() -> JsonStrings.copy(scanner, actual));
            if (accepted) {
                valid++;
                assertThat(actual.toString())
                        .isEqualTo(new String(expected.toString().getBytes(UTF_8), UTF_8));
            } else {
                assertThat(refusal).as(new String(text, UTF_8)).isInstanceOf(MalformedJson.class);
            }
        }
        assertThat(valid).isGreaterThan(100);
    }

    @Test
    void aLineIsReadTheSameWhateverLinesSurroundIt() throws IOException {
        Schema schema = Fixtures.schema("a DOUBLE, c STRUCT<k: STRING>, d STRING, _corrupt_record STRING");
        for (int round = 0; round < 100; round++) {
            Options loose = Fixtures.options(
                    "allowComments",
                    "true",
                    "allowUnquotedControlChars",
                    "true",
                    "allowBackslashEscapingAnyCharacter",
                    "true");
            JsonFormat format = new JsonFormat(schema, random.nextBoolean() ? loose : Options.NONE, ZoneOffset.UTC);
            String text = IntStream.range(0, 10)
                    .mapToObj(line -> mutate(JSON, "{}\",:\\/* \n\n\r"))
                    .collect(Collectors.joining("\n"));
            List<String> alone = new ArrayList<>();
            for (String line : text.lines().toList()) {
                alone.addAll(read(format, schema, line.getBytes(UTF_8)));
            }
            assertThat(read(format, schema, text.getBytes(UTF_8))).isEqualTo(alone);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n BIGINT, i INT, s STRING, t TIMESTAMP, a ARRAY<INT>",
                "i INT, t TIMESTAMP",
                "n STRING, S STRING"
            })
    void aRecordIsReadTheSameAfterOthersOfItsLayoutAsAlone(String columns) throws IOException {
        Schema schema = Fixtures.schema(columns + ", _corrupt_record STRING");
        JsonFormat format = new JsonFormat(schema, Fixtures.options("ignoreFieldCase", "true"), ZoneOffset.ofHours(2));
        for (int round = 0; round < 30; round++) {
            List<String> lines = IntStream.range(0, 100)
                    .mapToObj(line -> random.nextBoolean() ? flatRecord() : mutate(flatRecord(), "{}\",:\\ 0-.e9nis"))
                    .toList();
            List<String> alone = new ArrayList<>();
            for (String line : lines) {
                alone.addAll(read(format, schema, line.getBytes(UTF_8)));
            }
            assertThat(read(format, schema, String.join("\n", lines).getBytes(UTF_8)))
                    .isEqualTo(alone);
        }
    }

    /** Fields may be missing or repeated, and numbers have any length. */
    private String flatRecord() {
        return Stream.of(
                        "\"n\":" + (random.nextLong() >>> random.nextInt(64)),
                        "\"i\": " + (random.nextLong() >>> (30 + random.nextInt(34))),
                        "\"a_name_longer_than_two_words\":" + random.nextInt(3),
                        "\"s\":\"" + randomText("ab,}流") + "\"",
                        "\"t\":\"2024-03-01 10:0" + random.nextInt(2) + ":" + (10 + random.nextInt(55)) + ".5\"",
                        "\"a\":[1]",
                        random.nextInt(9) == 0 ? "\"i\": 7" : "\"z\":null")
                .filter(field -> random.nextInt(12) > 0)
                .collect(Collectors.joining(",", "{", "}"));
    }

    @Test
    void recordsSurviveTheCutsOfALongFile() throws IOException {
        Schema schema = Fixtures.schema("a INT, b STRING, c STRING");
        StringBuilder text = new StringBuilder();
        List<String> expected = new ArrayList<>();
        while (text.length() < 4 * BlockReader.LARGE_BLOCK_BYTES) {
            String quoted = "x" + randomText("ab,\n流").repeat(1 + random.nextInt(40));
            text.append(expected.size()).append(",\"").append(quoted).append("\",end\r\n");
            expected.add(expected.size() + "|" + quoted + "|end");
        }
        CsvFormat format = new CsvFormat(schema, Fixtures.options("multiLine", "true"), ZoneOffset.UTC);
        assertThat(read(format, schema, text.toString().getBytes(UTF_8))).isEqualTo(expected);
    }

    @Test
    void whateverUnivocityWritesIsReadBack() throws IOException {
        for (int round = 0; round < 200; round++) {
            CsvWriterSettings settings = new CsvWriterSettings();
            settings.trimValues(false);
            settings.setNormalizeLineEndingsWithinQuotes(false);
            settings.setQuoteEscapingEnabled(true);
            StringWriter text = new StringWriter();
            CsvWriter writer = new CsvWriter(text, settings);
            List<String> expected = new ArrayList<>();
            for (int row = 0; row < 5; row++) {
                String left = randomText("ab ,\"\n;流");
                String right = randomText("ab ,\"\n;流");
                writer.writeRow(left, right, "end");
                expected.add(left + "|" + right + "|end");
            }
            writer.close();
            Schema schema = Fixtures.schema("a STRING, b STRING, c STRING");
            assertThat(read(
                            new CsvFormat(schema, Fixtures.options("multiLine", "true"), ZoneOffset.UTC),
                            schema,
                            text.toString().getBytes(UTF_8)))
                    .as(text.toString())
                    .isEqualTo(expected);
        }
    }

    @Test
    void damagedFilesGiveRowsOrACodedErrorAndNothingElse() {
        Schema json = Fixtures.schema(
                "a DECIMAL(9,2), b ARRAY<STRING>, c MAP<STRING, STRING>, d DATE, _corrupt_record STRING");
        Schema csv = Fixtures.schema("a DECIMAL(9,2), b STRING, c TIMESTAMP, d BOOLEAN, _corrupt_record STRING");
        int rows = 0;
        for (int round = 0; round < 600; round++) {
            Options options = Fixtures.options(
                    "mode",
                    "PERMISSIVE",
                    "enforceSchema",
                    "true",
                    "header",
                    String.valueOf(random.nextBoolean()),
                    "allowComments",
                    "true",
                    "allowUnquotedFieldNames",
                    "true",
                    "ignoreLeadingWhiteSpace",
                    String.valueOf(random.nextBoolean()));
            options = random.nextBoolean() ? options : options.with("multiLine", String.valueOf(random.nextBoolean()));
            byte[] jsonText = damage(mutate(JSON + "\n" + JSON, "{}[]\"',:\\u/*\n-e9"));
            byte[] csvText = damage(mutate(CSV, "\",;\t\\\r\n #.e9"));
            try {
                rows += read(new JsonFormat(json, options, ZoneOffset.UTC), json, jsonText)
                        .size();
                rows += read(new CsvFormat(csv, options, ZoneOffset.UTC), csv, csvText)
                        .size();
                new JsonInference(options, ZoneOffset.UTC).observe(input(jsonText));
                new CsvInference(CsvSettings.forFiles(options, ZoneOffset.UTC), options, true).observe(input(csvText));
            } catch (IOException | StreamException refused) {
                assertThat(refused.getMessage()).containsAnyOf("encoding", "two ways");
            }
        }
        assertThat(rows).isGreaterThan(1000);
    }

    @Test
    void doublesAreRoundedAsJavaRoundsThem() {
        NumberParser numbers = new NumberParser();
        for (int round = 0; round < 5000; round++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(60), random.nextInt(18))
                    .toPlainString();
            assertThat(numbers.parseFloating(text.getBytes(UTF_8), 0, text.length(), Kind.DOUBLE))
                    .isTrue();
            assertThat(numbers.floating()).isEqualTo(Double.parseDouble(text));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "9223372036854775807,true",
        "-9223372036854775808,true",
        "9223372036854775808,false",
        "-9223372036854775809,false",
        "92233720368547758070,false",
        "-,false"
    })
    void wholeNumbersNeverWrapAround(String text, boolean fits) {
        assertThat(new NumberParser().parseWhole(text.getBytes(UTF_8), 0, text.length(), Kind.LONG))
                .isEqualTo(fits);
    }

    private static List<String> read(TextFormat format, Schema schema, byte[] content) throws IOException {
        List<String> rows = new ArrayList<>();
        TextReader.read(input(content), format, RecordProjection.allOf(schema), Fixtures.into(rows));
        return rows;
    }

    private static TextInput input(byte[] content) {
        return new TextInput("input", content.length, UTF_8, () -> new ByteArrayInputStream(content));
    }

    private String mutate(String text, String alphabet) {
        StringBuilder changed = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(changed.length());
            changed.replace(
                    at,
                    at + random.nextInt(3),
                    random.nextBoolean() ? "" : String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
        }
        return changed.toString();
    }

    private byte[] damage(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (random.nextInt(8) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private String randomText(String alphabet) {
        StringBuilder text = new StringBuilder();
        for (int length = 1 + random.nextInt(6); length > 0; length--) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }
}
