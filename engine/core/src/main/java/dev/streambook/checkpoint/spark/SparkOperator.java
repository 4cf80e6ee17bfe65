package dev.streambook.checkpoint.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.streambook.api.AnalysisException;
import dev.streambook.api.ErrorCondition;
import dev.streambook.api.StreamException;
import dev.streambook.checkpoint.SparkCheckpoint;
import dev.streambook.data.Lists;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.sql.SchemaJson;
import dev.streambook.sql.SqlParser;
import dev.streambook.storage.DamagedFileException;
import dev.streambook.storage.JsonObject;
import dev.streambook.storage.Storage;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A stateful operator of a checkpoint that Spark wrote, under Spark's name for it.
 *
 * @param partitions how many the query has. An operator with no keys uses only the first
 */
public record SparkOperator(int id, String name, int partitions, List<SparkStore> stores) {
    private static final String SETTING = "spark.sql.streaming.stateStore.";
    private static final String SCHEMA_FILE = "_metadata/schema";
    private static final String DEFAULT_STORE = "default";

    /** Spark 3.5 does not record what an operator is, but each kind has a column of its own. */
    private static final Map<String, String> NAMES_BY_COLUMN = Map.of(
            "__dummy__", "dedupe",
            "expiresAtMicros", "dedupeWithinWatermark",
            "sessionStartTime", "sessionWindowStateStoreSaveExec",
            "groupState", "flatMapGroupsWithState");

    /** The operators as the settings of a batch describe them, or a refusal if their state is in another format. */
    public static List<SparkOperator> of(SparkCheckpoint checkpoint, long batchId) {
        Storage storage = checkpoint.files().storage();
        Path state = checkpoint.files().root().resolve("state");
        Map<String, String> settings = checkpoint.settings(batchId);
        List<SparkOperator> operators = new ArrayList<>();
        for (String id : storage.list(state)) {
            if (id.matches("\\d{1,9}")) {
                requireDefaultFormat(settings, state);
                int partitions = Integer.parseInt(settings.getOrDefault("spark.sql.shuffle.partitions", "200"));
                List<SparkStore> stores = storesOf(storage, state.resolve(id), partitions);
                operators.add(new SparkOperator(
                        Integer.parseInt(id), nameOf(storage, state.resolve(id), stores), partitions, stores));
            }
        }
        operators.sort((one, other) -> Integer.compare(one.id, other.id));
        return operators;
    }

    private static void requireDefaultFormat(Map<String, String> settings, Path state) {
        String provider = settings.getOrDefault(SETTING + "providerClass", ".HDFSBackedStateStoreProvider");
        String codec = settings.getOrDefault(SETTING + "compression.codec", "lz4");
        if (provider.endsWith(".RocksDBStateStoreProvider")) {
            throw onlyOnSpark(state, "is in RocksDB");
        } else if (!provider.endsWith(".HDFSBackedStateStoreProvider")) {
            throw onlyOnSpark(state, "was written by " + provider);
        } else if (!codec.equalsIgnoreCase("lz4") && !codec.endsWith(".LZ4CompressionCodec")) {
            throw onlyOnSpark(state, "is compressed with " + codec);
        } else if (Boolean.parseBoolean(settings.get(SETTING + "rowChecksum.enabled"))) {
            throw onlyOnSpark(state, "has a checksum in each row");
        }
    }

    private static StreamException onlyOnSpark(Path state, String why) {
        return new StreamException(
                ErrorCondition.LAB_UNAVAILABLE,
                "The state under " + state + " " + why + ", and only that of Spark's default store is decoded here."
                        + " Run %engine spark, and read the checkpoint there with the format statestore.");
    }

    private static List<SparkStore> storesOf(Storage storage, Path operator, int usualPartitions) {
        Path first = operator.resolve("0");
        List<String> names = storage.list(first).stream()
                .filter(name -> storage.exists(first.resolve(name).resolve(SCHEMA_FILE)))
                .toList();
        // A limit, or an aggregate with no keys, has one partition whatever the setting says.
        int partitions = storage.exists(operator.resolve("1")) ? usualPartitions : 1;
        return Lists.map(names.isEmpty() ? List.of("") : names, name -> {
            List<Path> directories = IntStream.range(0, partitions)
                    .mapToObj(partition -> operator.resolve(partition + "/" + name))
                    .toList();
            SparkStore store = open(storage, name.isEmpty() ? DEFAULT_STORE : name, directories);
            if (partitions < usualPartitions && hasKeys(store)) {
                throw new DamagedFileException(operator.resolve("1"), "is missing. Copy the whole checkpoint");
            }
            return store;
        });
    }

    private static boolean hasKeys(SparkStore store) {
        return store.key().types().stream().anyMatch(type -> type != Type.NULL);
    }

    private static SparkStore open(Storage storage, String name, List<Path> partitions) {
        Path file = partitions.get(0).resolve(SCHEMA_FILE);
        if (!storage.exists(file)) {
            throw new DamagedFileException(file, "is missing. Copy the whole checkpoint");
        }
        try (DataInputStream in = new DataInputStream(storage.open(file))) {
            String version = in.readUTF();
            if (!version.equals("v2")) {
                throw onlyOnSpark(partitions.get(0), "has a schema file of the version " + version);
            }
            return new SparkStore(storage, name, partitions, readSchema(in), readSchema(in));
        } catch (IOException e) {
            throw new DamagedFileException(file, "is cut off or altered. Copy it again");
        } catch (AnalysisException unknownType) {
            throw onlyOnSpark(partitions.get(0), "holds a type that Streambook lacks");
        }
    }

    /** Its JSON is stored in pieces, since one can hold only 64 kB. */
    private static Schema readSchema(DataInputStream in) throws IOException {
        StringBuilder json = new StringBuilder();
        for (int pieces = in.readInt(); pieces > 0; pieces--) {
            json.append(in.readUTF());
        }
        return (Schema) SqlParser.type(SchemaJson.toDdl(json.toString()));
    }

    private static String nameOf(Storage storage, Path operator, List<SparkStore> stores) {
        Path file = operator.resolve("_metadata/metadata");
        if (storage.exists(file)) {
            String text = new String(storage.read(file), UTF_8);
            try {
                return JsonObject.parse(text.substring(text.indexOf('\n') + 1))
                        .object("operatorInfo")
                        .text("operatorName");
            } catch (IllegalArgumentException e) {
                throw new DamagedFileException(file, "is cut off or altered. Copy it again");
            }
        }
        if (stores.size() > 1) {
            return "symmetricHashJoin";
        }
        SparkStore store = stores.get(0);
        return Stream.concat(store.key().names().stream(), store.value().names().stream())
                .filter(NAMES_BY_COLUMN::containsKey)
                .map(NAMES_BY_COLUMN::get)
                .findFirst()
                .orElse(store.key().size() > 0 && !hasKeys(store) ? "globalLimit" : "stateStoreSave");
    }
}
