package dev.streambook.connectors.web;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.connector.ChunkTable;
import dev.streambook.data.Bytes;
import dev.streambook.data.BytesVector;
import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.StructBuilder;
import dev.streambook.data.StructVector;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.data.VectorBuilder;
import dev.streambook.format.BadRecord;
import dev.streambook.format.ParseMode;
import dev.streambook.format.PlainText;
import dev.streambook.format.ReadReport;
import dev.streambook.format.RecordProjection;
import dev.streambook.format.json.JsonFormat;
import dev.streambook.format.json.JsonRecordReader;
import dev.streambook.format.json.JsonSettings;
import dev.streambook.format.json.JsonShape;
import dev.streambook.spi.option.Options;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns journalled events into a table's rows. With a schema an event is a JSON object, or an array of them, and a bad one
 * is treated as it is in a file. With none it is the column {@code value}.
 */
final class FeedRows {
    /** What is known of an event besides its text. */
    static final Schema HIDDEN = Schema.of(
            new Field("_metadata", new Schema(FeedEvent.JOURNALLED.fields().subList(1, FeedEvent.CURSOR)), false));

    private final WebFeed feed;
    private final Optional<Schema> declared;
    private final ZoneId zone;
    private final Schema schema;
    private final JsonShape shape;
    private final Schema parsed;
    private final OptionalInt corruptColumn;
    private final JsonSettings settings;
    private final ParseMode mode;

    /**
     * Some events' rows, the bad ones among them.
     *
     * @param problems for each row, why its event is bad, or null
     */
    record Parsed(Chunk rows, Vector problems, List<BadRecord> bad) {}

    FeedRows(WebFeed feed, Optional<Schema> declared, ZoneId zone) {
        Options options = feed.options();
        this.feed = feed;
        this.declared = declared;
        this.zone = zone;
        schema = declared.orElse(PlainText.SCHEMA).asNullable();
        // It refuses a schema that JSON cannot fill.
        new JsonFormat(schema, options, zone).maxRecordBytes();
        parsed = RecordProjection.stored(schema, options);
        shape = new JsonShape(parsed);
        corruptColumn = RecordProjection.corruptColumn(schema, options);
        settings = JsonSettings.of(options, zone, true);
        mode = ParseMode.forFiles(schema, options);
    }

    Schema schema() {
        return schema;
    }

    boolean isJson() {
        return declared.isPresent();
    }

    ZoneId zone() {
        return zone;
    }

    FeedRows inZone(ZoneId other) {
        return new FeedRows(feed, declared, other);
    }

    /** Pushes some columns of the events' rows, and applies the mode to those that are bad. */
    ReadReport push(Chunk events, List<Integer> columns, Consumer<Chunk> output) {
        Parsed all = parse(events);
        if (mode == ParseMode.FAILFAST && !all.bad().isEmpty()) {
            throw failure(all.bad().get(0));
        }
        Chunk rows = all.rows();
        if (mode == ParseMode.DROPMALFORMED && !all.bad().isEmpty()) {
            int[] sound = IntStream.range(0, rows.size())
                    .filter(all.problems()::isNull)
                    .toArray();
            rows = rows.gather(sound, sound.length);
        }
        return new ReadReport(
                ChunkTable.push(List.of(rows), columns, output).rows(),
                all.bad().size(),
                all.bad(),
                List.of());
    }

    /** Every column, the hidden one last. */
    Parsed parse(Chunk events) {
        if (!isJson()) {
            return new Parsed(
                    new Chunk(List.of(events.column(FeedEvent.VALUE), metadataOf(events)), events.size()),
                    Vector.repeat(Type.STRING, null, events.size()),
                    List.of());
        }
        BytesVector texts = (BytesVector) events.column(FeedEvent.VALUE);
        JsonRecordReader reader = new JsonRecordReader(shape, settings);
        StructBuilder rows = new StructBuilder(parsed, events.size());
        VectorBuilder problems = VectorBuilder.of(Type.STRING, events.size());
        VectorBuilder corruptText = VectorBuilder.of(Type.STRING, events.size());
        IntStream.Builder eventOfRow = IntStream.builder();
        List<BadRecord> bad = new ArrayList<>();
        for (int event = 0; event < events.size(); event++) {
            int first = rows.size();
            String problem = readEvent(reader, texts, event, rows);
            for (int row = first; row < rows.size(); row++) {
                eventOfRow.add(event);
                problems.append(problem);
                // One event can make thousands of rows, so only its first has all of its text.
                corruptText.append(
                        problem == null ? null : (row == first ? texts.string(event) : excerpt(texts, event)));
            }
            if (problem != null) {
                bad.add(new BadRecord(feed.address().toString(), excerpt(texts, event), problem));
            }
        }
        List<Vector> columns = new ArrayList<>(rows.build().fields());
        corruptColumn.ifPresent(position -> columns.add(position, corruptText.build()));
        columns.add(metadataOf(events).gather(eventOfRow.build().toArray(), rows.size()));
        return new Parsed(new Chunk(columns, rows.size()), problems.build(), bad);
    }

    /** Appends an event's rows, and returns why it is bad, or null. A blank event, such as a keep-alive, has no row. */
    private @Nullable String readEvent(JsonRecordReader reader, BytesVector texts, int event, StructBuilder rows) {
        if (!reader.start(texts.data(), texts.starts()[event], texts.ends()[event])) {
            return null;
        }
        int first = rows.size();
        reader.read(rows, true);
        String problem = reader.problem() == null && reader.hasMore()
                ? "it goes on after its first JSON value"
                : reader.problem();
        if (problem != null && rows.size() == first) {
            rows.append(Collections.nCopies(parsed.size(), null));
        }
        return problem;
    }

    private static String excerpt(BytesVector texts, int event) {
        return Bytes.excerpt(texts.data(), texts.starts()[event], texts.ends()[event], 200);
    }

    private static Vector metadataOf(Chunk events) {
        return new StructVector(
                (Schema) HIDDEN.field(0).type(), events.size(), events.columns().subList(1, FeedEvent.CURSOR), null);
    }

    private StreamException failure(BadRecord bad) {
        return new StreamException(
                ErrorCondition.MALFORMED_RECORD_IN_PARSING__WITHOUT_SUGGESTION,
                "An event from " + bad.origin() + " cannot be read, because " + bad.reason() + ". The event is: "
                        + feed.withoutSecrets(bad.text())
                        + "\nCorrect the schema, or say what a bad event should do: mode=PERMISSIVE reads nulls for what does"
                        + " not fit, mode=DROPMALFORMED drops the event, and a column _corrupt_record STRING in the schema"
                        + " keeps its text.");
    }
}
