package dev.streambook.e2e;

import dev.streambook.api.Dataset;
import dev.streambook.api.Row;
import dev.streambook.api.StreamSession;
import dev.streambook.api.Trigger;
import dev.streambook.api.VoidFunction2;
import dev.streambook.e2e.harness.Child;
import dev.streambook.e2e.harness.Project;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** A user's program: it counts the words in a directory of files, one file to a batch, and prints each update. */
final class FileWordCount {
    /** How large a chunk may be shared among threads depends on the heap, and so would on the machine. */
    private static final String HEAP = "-Xmx2g";

    private FileWordCount() {}

    public static void main(String[] arguments) throws Exception {
        try (StreamSession session = StreamSession.builder().create()) {
            session.readStream()
                    .option("maxFilesPerTrigger", 1)
                    .text(arguments[0])
                    .createOrReplaceTempView("lines");
            VoidFunction2<Dataset<Row>, Long> print =
                    (rows, id) -> rows.collectAsList().forEach(System.out::println);
            // The last digits of the share depend on the order in which its terms are added.
            session.sql("""
                    SELECT word, count(*) AS count, sum(1 / length(value)) AS share
                    FROM (SELECT value, explode(split(value, ' ')) AS word FROM lines) GROUP BY word""")
                    .writeStream()
                    .outputMode("update")
                    .trigger(Trigger.AvailableNow())
                    .foreachBatch(print)
                    .start()
                    .awaitTermination();
        }
    }

    /** What it prints in a JVM of its own, with all of the product's jars on the class path. */
    static List<String> run(Path input, String javaOption) {
        String classPath = Project.ROOT.resolve("e2e/target/test-classes") + File.pathSeparator + Project.classPath();
        return Child.run(new ProcessBuilder(
                        Project.JAVA,
                        HEAP,
                        javaOption,
                        "-cp",
                        classPath,
                        FileWordCount.class.getName(),
                        input.toString()))
                .succeeded()
                .output()
                .lines()
                .toList();
    }
}
