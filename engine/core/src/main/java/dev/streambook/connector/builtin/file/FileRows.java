package dev.streambook.connector.builtin.file;

import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.data.Vector;
import dev.streambook.format.FormatOptions;
import dev.streambook.format.ReadReport;
import dev.streambook.function.cast.Casts;
import dev.streambook.spi.option.Options;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows of files: their own columns through the format, and partition columns from their directories. */
final class FileRows {
    private final FileFormat format;
    private final Schema schema;
    private final Set<String> partitionNames;
    private final Set<String> inferredPartitions;
    private final Options given;
    private final Optional<Options> dialect;
    private final Options options;
    private final ZoneId zone;

    /** One decoder for each set of partition columns, which a stream may meet only after it has started. */
    private final Map<Set<Integer>, FileDecoder> decoders = new ConcurrentHashMap<>();

    /**
     * Refuses options, or types outside the {@code partitionNames}, that the format cannot read.
     *
     * @param inferredPartitions the partition columns whose types the user did not give
     * @param dialect the options settled beyond those given; empty if there was no file to settle them from
     */
    FileRows(
            FileFormat format,
            Schema schema,
            Set<String> partitionNames,
            Set<String> inferredPartitions,
            Options given,
            Optional<Options> dialect,
            ZoneId zone) {
        this.format = format;
        this.schema = FileSchemas.checkDistinct(schema);
        this.partitionNames = Set.copyOf(partitionNames);
        this.inferredPartitions = Set.copyOf(inferredPartitions);
        this.given = given;
        this.dialect = dialect;
        this.options = given.withAll(dialect.orElse(Options.NONE).asMap());
        this.zone = zone;
        Set<Integer> partitionColumns = new HashSet<>();
        for (String name : partitionNames) {
            schema.indexOf(name).ifPresent(partitionColumns::add);
        }
        decoderWithout(partitionColumns);
    }

    FileFormat format() {
        return format;
    }

    Schema schema() {
        return schema;
    }

    ZoneId zone() {
        return zone;
    }

    Options given() {
        return given;
    }

    Optional<Options> dialect() {
        return dialect;
    }

    /** The dialect that the declaration settled, or else that of the files in {@code selection} now. */
    Options dialectOf(FileSelection selection) {
        return dialect.or(() -> settle(FileConnector.oldestFirst(selection.list()), selection))
                .orElse(Options.NONE);
    }

    /** The dialect of some files, for a table whose declaration settled none. */
    Optional<Options> settle(List<DataFile> files, FileSelection selection) {
        Set<String> inDirectories = new HashSet<>(partitionNames);
        files.forEach(
                file -> inDirectories.addAll(selection.partitionOf(file.path()).keySet()));
        return files.isEmpty()
                ? Optional.empty()
                : format.settle(files, Optional.of(FileSchemas.without(schema, inDirectories)), given, zone);
    }

    FileRows withDialect(Options other) {
        return new FileRows(format, schema, partitionNames, inferredPartitions, given, Optional.of(other), zone);
    }

    FileRows withSchema(Schema other) {
        return new FileRows(format, other, partitionNames, inferredPartitions, given, dialect, zone);
    }

    FileRows inZone(ZoneId other) {
        return new FileRows(format, schema, partitionNames, inferredPartitions, given, dialect, other);
    }

    /** Reads the given columns of one file that {@code selection} found. Bytes beyond its known size are left. */
    ReadReport read(DataFile file, FileSelection selection, List<Integer> columns, Consumer<Chunk> output) {
        return read(file, file, Optional.empty(), selection, columns, output);
    }

    /** The same for a file that may have been moved. Partition and metadata columns tell of where it was {@code found}. */
    ReadReport read(
            DataFile found,
            DataFile file,
            Optional<InputChecksum> sum,
            FileSelection selection,
            List<Integer> columns,
            Consumer<Chunk> output) {
        Map<Integer, Vector> constants = partitionValues(found, selection);
        List<Integer> stored = new ArrayList<>();
        for (int column : columns) {
            if (column < schema.size() && !constants.containsKey(column)) {
                int before = 0;
                for (int partitionColumn : constants.keySet()) {
                    before += partitionColumn < column ? 1 : 0;
                }
                stored.add(column - before);
            }
        }
        if (stored.isEmpty() && format.readOptions().contains(FormatOptions.MODE)) {
            // A count needs no value, but only the values show which records are bad. Any text fits a STRING.
            for (int column = 0, position = 0; column < schema.size(); column++) {
                if (!constants.containsKey(column)
                        && (statesWhatBadRecordsDo() || schema.field(column).type() != Type.STRING)) {
                    stored.add(position);
                }
                position += constants.containsKey(column) ? 0 : 1;
            }
        }
        ColumnCompleter completer = new ColumnCompleter(found, columns, constants, output);
        try {
            checkWhole(file);
            FileDecoder decoder = decoderWithout(constants.keySet());
            return sum.isPresent()
                    ? decoder.readAndSum(file, sum.get(), stored, completer)
                    : decoder.read(file, stored, completer);
        } catch (IOException e) {
            return ReadReport.of(completer.rows).plus(ReadReport.warning(FileFailures.skipOrThrow(file, e, options)));
        } catch (StreamException e) {
            throw completer.inOutput ? e : FileFailures.of(file, e);
        }
    }

    private boolean statesWhatBadRecordsDo() {
        return options.has(FormatOptions.MODE)
                || schema.indexOf(options.text(FormatOptions.CORRUPT_COLUMN)).isPresent();
    }

    private static void checkWhole(DataFile file) throws IOException {
        DataFile now = DataFile.of(file.path()).orElse(null);
        if (now == null) {
            throw new NoSuchFileException(file.path().toString());
        }
        if (now.size() < file.size()) {
            throw new IOException(
                    "It had " + file.size() + " bytes when it was found, and has only " + now.size() + " now.");
        }
    }

    private FileDecoder decoderWithout(Set<Integer> partitionColumns) {
        FileDecoder decoder = decoders.get(partitionColumns);
        if (decoder == null) {
            List<Field> stored = new ArrayList<>();
            for (int column = 0; column < schema.size(); column++) {
                if (!partitionColumns.contains(column)) {
                    stored.add(schema.field(column));
                }
            }
            decoder = format.decoder(new Schema(stored), options, zone);
            decoders.put(Set.copyOf(partitionColumns), decoder);
        }
        return decoder;
    }

    /** A vector of one row for each column that the file's directories give. */
    private Map<Integer, Vector> partitionValues(DataFile file, FileSelection selection) {
        Map<Integer, Vector> values = new HashMap<>();
        for (Map.Entry<String, @Nullable String> named :
                selection.partitionOf(file.path()).entrySet()) {
            OptionalInt column = schema.indexOf(named.getKey());
            if (column.isPresent()) {
                Type type = schema.field(column.getAsInt()).type();
                Vector value = Casts.cast(Vector.repeat(Type.STRING, named.getValue(), 1), type, true, zone);
                boolean altered =
                        inferredPartitions.contains(named.getKey()) && !FileSchemas.keeps(type, named.getValue(), zone);
                if (altered || (value.isNull(0) && named.getValue() != null)) {
                    throw new StreamException(
                            ErrorCondition.INVALID_PARTITION_VALUE,
                            "A directory of " + file.path() + " gives the column " + named.getKey() + " the value '"
                                    + named.getValue() + "', which is not " + type
                                    + ". Rename the directory, or declare the column as STRING in the schema.");
                }
                values.put(column.getAsInt(), value);
            }
        }
        return values;
    }

    /** Adds the columns that are not in the file, and remembers whether a failure came from the query or the file. */
    private final class ColumnCompleter implements Consumer<Chunk> {
        private final DataFile file;
        private final List<Integer> columns;
        private final Map<Integer, Vector> constants;
        private final Consumer<Chunk> output;
        long rows;
        boolean inOutput;

        ColumnCompleter(DataFile file, List<Integer> columns, Map<Integer, Vector> constants, Consumer<Chunk> output) {
            this.file = file;
            this.columns = columns;
            this.constants = constants;
            this.output = output;
        }

        @Override
        public void accept(Chunk stored) {
            List<Vector> vectors = new ArrayList<>(columns.size());
            Iterator<Vector> fromFile = stored.columns().iterator();
            for (int column : columns) {
                Vector constant = constants.get(column);
                if (constant != null) {
                    vectors.add(constant.gather(new int[stored.size()], stored.size()));
                } else if (column < schema.size()) {
                    vectors.add(fromFile.next());
                } else {
                    vectors.add(FileMetadata.values(format, file, rows, stored.size()));
                }
            }
            inOutput = true;
            output.accept(new Chunk(vectors, stored.size()));
            inOutput = false;
            rows += stored.size();
        }
    }
}
