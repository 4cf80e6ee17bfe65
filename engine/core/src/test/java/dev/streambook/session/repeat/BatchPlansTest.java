package dev.streambook.session.repeat;

import static dev.streambook.api.functions.col;
import static dev.streambook.api.functions.expr;
import static dev.streambook.api.functions.lit;
import static dev.streambook.api.functions.max;
import static dev.streambook.api.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.api.Column;
import dev.streambook.api.DataTypes;
import dev.streambook.api.Dataset;
import dev.streambook.api.Encoders;
import dev.streambook.api.MapFunction;
import dev.streambook.api.MemoryStream;
import dev.streambook.api.Row;
import dev.streambook.api.StreamingQuery;
import dev.streambook.api.Trigger;
import dev.streambook.api.UDF1;
import dev.streambook.api.VoidFunction2;
import dev.streambook.data.Chunk;
import dev.streambook.data.Field;
import dev.streambook.data.Schema;
import dev.streambook.data.Type;
import dev.streambook.function.Argument;
import dev.streambook.function.ScalarFunction;
import dev.streambook.function.aggregate.AggregateFunction;
import dev.streambook.function.aggregate.BoundAggregate;
import dev.streambook.function.builtin.FunctionRegistry;
import dev.streambook.plan.Plan;
import dev.streambook.session.EmbeddedSession;
import dev.streambook.session.SessionFixture;
import dev.streambook.session.dataset.EmbeddedDataset;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A {@code foreachBatch} function that builds the same query in every batch has it planned once, and gets the same rows. */
class BatchPlansTest extends SessionFixture {
    private static final List<List<Long>> BATCHES = List.of(
            List.of(3L, 1L, 4L, 1L, 5L), List.of(9L, 2L, 6L), List.of(-1L), List.of(5L, 3L, 5L, 8L), List.of(2L, 7L));

    private final List<String> seen = new ArrayList<>();
    private final AtomicInteger analyses = new AtomicInteger();
    private final AtomicInteger compilations = new AtomicInteger();

    /** {@code watched(n)} is {@code n}. It notes when it is analysed, and {@code tally(n)} also when it is compiled. */
    @BeforeEach
    void declareWatchedFunctions() {
        ScalarFunction abs = FunctionRegistry.builtIn("abs");
        session.names().functions().register(new ScalarFunction("watched(n)", "", call -> {
            analyses.incrementAndGet();
            return abs.binder().bind(call);
        }));
        BoundAggregate sum = ((AggregateFunction) new FunctionRegistry().lookup("sum"))
                .bind(List.of(Argument.varying(Type.LONG, true)), List.of());
        session.names().functions().register(new AggregateFunction("tally(n)", "", call -> {
            analyses.incrementAndGet();
            return new BoundAggregate(
                    "tally",
                    sum.argumentTypes(),
                    sum.type(),
                    true,
                    sum.notation(),
                    sum.state(),
                    () -> {
                        compilations.incrementAndGet();
                        return sum.newAccumulator();
                    },
                    false);
        }));
    }

    static Stream<Named<Function<Dataset<Row>, Object>>> actions() {
        return Stream.of(
                Named.of(
                        "first",
                        batch -> batch.selectExpr("tally(n)", "count(*)").first()),
                Named.of(
                        "count",
                        batch -> batch.groupBy("n")
                                .agg(expr("tally(n) AS t"))
                                .where("t > 3")
                                .count()),
                Named.of("show", batch -> batch.agg(expr("tally(n)")).showString(5, 0, false)),
                Named.of(
                        "a chain",
                        batch -> rows(batch.withColumn("k", expr("n % 2"))
                                .withColumnRenamed("n", "m")
                                .as("b")
                                .dropDuplicates("m")
                                .groupBy("b.k")
                                .agg(expr("tally(m)"))
                                .orderBy(max("m"))
                                .toDF("k", "total")
                                .drop("k")
                                .limit(1))),
                Named.of(
                        "a window",
                        batch -> rows(batch.groupBy("n")
                                .agg(expr("tally(n) AS t"))
                                .selectExpr("n", "sum(t) OVER (ORDER BY n)"))),
                Named.of(
                        "a pivot",
                        batch ->
                                rows(batch.groupBy().pivot("n", List.of(1L, 5L)).agg(expr("tally(n)")))),
                Named.of("SQL on a view", batch -> {
                    batch.where("watched(n) > 1").createOrReplaceTempView("updates");
                    return rows(batch.sparkSession().sql("""
                        SELECT a.n, tally(b.n), collect_set(b.n) FROM updates a JOIN updates b ON a.n <= b.n
                        WHERE a.n < (SELECT max(n) FROM updates) GROUP BY a.n ORDER BY 1 DESC LIMIT 2"""));
                }));
    }

    @ParameterizedTest
    @MethodSource("actions")
    void onlyTheFirstBatchIsPlannedAndEachGetsItsOwnRows(Function<Dataset<Row>, Object> action) throws Exception {
        List<String> expected = new ArrayList<>();
        for (List<Long> numbers : BATCHES) {
            expected.add(action.apply(positive(session.createDataset(numbers, Encoders.LONG())))
                    .toString());
        }
        List<Integer> planning = new ArrayList<>();

        forEachBatch((batch, id) -> {
            analyses.set(0);
            compilations.set(0);
            seen.add(action.apply(batch).toString());
            planning.addAll(List.of(Math.min(1, analyses.get()), Math.min(1, compilations.get())));
        });

        assertThat(seen).isEqualTo(expected);
        assertThat(planning).containsExactly(1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    @Test
    void aDatasetThatIsKeptKeepsItsOwnRows() throws Exception {
        List<Dataset<Row>> kept = new ArrayList<>();

        forEachBatch((batch, id) -> {
            kept.add(batch.where("n > 2"));
            if (id == 0) {
                kept.get(0).createOrReplaceTempView("earliest");
            }
            seen.addAll(rows(kept.get(0).selectExpr("sum(n)")));
            seen.addAll(rows(batch.sparkSession().sql("SELECT sum(n) FROM earliest")));
        });

        assertThat(seen).hasSize(2 * BATCHES.size()).containsOnly("[12]");
        assertThat(kept).extracting(Dataset::count).containsExactly(3L, 2L, 0L, 4L, 1L);
    }

    @Test
    void aJoinTellsTheColumnsOfTwoBatchesApart() throws Exception {
        List<Dataset<Row>> batches = new ArrayList<>();
        List<Dataset<Row>> small = new ArrayList<>();

        forEachBatch((batch, id) -> {
            batches.add(batch);
            small.add(batch.where("n < 7").distinct());
        });

        Column before = batches.get(3).col("n");
        Column after = batches.get(4).col("n");
        assertThat(rows(small.get(3).join(small.get(4), before.gt(after)).select(before, after)))
                .containsExactly("[5,2]", "[3,2]");
    }

    @Test
    void aColumnOfOneBatchIsNeverTakenForThatOfAnother() throws Exception {
        List<Dataset<Row>> batches = new ArrayList<>();
        List<Dataset<Row>> doubled = new ArrayList<>();

        forEachBatch((batch, id) -> {
            batches.add(batch);
            doubled.add(batch.selectExpr("2 * n AS n"));
        });

        for (List<Dataset<Row>> kept : List.of(batches, doubled)) {
            for (int id : new int[] {0, 3}) {
                Dataset<Row> earlier = kept.get(id);
                Dataset<Row> later = kept.get(4);
                Column falls = earlier.col("n").gt(later.col("n"));
                long pairs = id == 0 ? 3 : 5;

                assertThat(earlier.join(later.filter(row -> true), falls).count())
                        .isEqualTo(pairs);
                assertThat(earlier.join(later.observe("seen", max("n")), falls).count())
                        .isEqualTo(pairs);
                assertThat(earlier.join(
                                        later,
                                        earlier.col("n").gt(later.limit(1).col("n")))
                                .count())
                        .isEqualTo(pairs);
                Dataset<Row> before = earlier.preview(9);
                Dataset<Row> after = later.preview(9);
                assertThat(before.join(after, before.col("n").gt(after.col("n")))
                                .count())
                        .isEqualTo(pairs);
                assertThat(later.drop(earlier.col("n")).columns()).containsExactly("n");
                assertRefused(
                        () -> earlier.join(later.toDF("n"), falls),
                        "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT",
                        "another dataset");
            }
        }
    }

    @Test
    void aWarningOfNullFieldsIsAboutItsOwnBatch() throws Exception {
        forEachBatch((batch, id) -> {
            Dataset<Row> parsed =
                    batch.selectExpr("from_json(to_json(struct(nullif(n > 8, false) AS big)), 'big BOOLEAN')");
            Plan plan = EmbeddedDataset.from(parsed).relation().result();
            seen.add(String.valueOf(
                    session.execute(plan, chunk -> {}).parsing().warnings().size()));
        });

        assertThat(seen).containsExactly("1", "0", "0", "1", "1");
    }

    static Stream<Named<BiFunction<Dataset<Row>, Long, Dataset<Row>>>> waysToReadTheId() {
        byte[] reused = new byte[1];
        return Stream.of(
                Named.of("a literal", (batch, id) -> batch.select(lit(id))),
                Named.of("an array that is changed", (batch, id) -> {
                    reused[0] = (byte) ('0' + id);
                    return batch.select(lit(reused).cast("string"));
                }),
                Named.of(
                        "a lambda",
                        (batch, id) -> batch.map((MapFunction<Row, Long>) row -> id, Encoders.LONG())
                                .toDF()),
                Named.of(
                        "a UDF",
                        (batch, id) -> batch.select(udf((UDF1<Long, Long>) n -> id, DataTypes.LongType)
                                .apply(col("n")))),
                Named.of("a UDF that is registered anew", (batch, id) -> {
                    batch.sparkSession().udf().register("id_of", (UDF1<Long, Long>) n -> id, DataTypes.LongType);
                    return batch.selectExpr("id_of(n)");
                }),
                Named.of("a SQL function", (batch, id) -> {
                    batch.sparkSession()
                            .sql("CREATE OR REPLACE TEMPORARY FUNCTION batch_id() RETURNS INT RETURN " + id);
                    return batch.selectExpr("batch_id()");
                }),
                Named.of("a variable", (batch, id) -> {
                    batch.sparkSession().sql("DECLARE OR REPLACE batch_id = " + id);
                    return batch.selectExpr("batch_id");
                }),
                Named.of("a parameter", (batch, id) -> {
                    batch.createOrReplaceTempView("updates");
                    return batch.sparkSession().sql("SELECT :id FROM updates", Map.of("id", id));
                }),
                Named.of("a view from SQL", (batch, id) -> {
                    batch.createOrReplaceTempView("updates");
                    batch.sparkSession().sql("CREATE OR REPLACE TEMP VIEW ids AS SELECT " + id + " FROM updates");
                    return batch.sparkSession().sql("SELECT * FROM ids");
                }),
                Named.of("another view", (batch, id) -> {
                    batch.sparkSession()
                            .createDataset(List.of(id), Encoders.LONG())
                            .createOrReplaceTempView("ids");
                    return batch.selectExpr("(SELECT max(value) FROM ids)");
                }),
                Named.of("the time zone", (batch, id) -> {
                    batch.sparkSession().conf().set("spark.sql.session.timeZone", "+0" + id + ":00");
                    return batch.selectExpr("hour(timestamp_seconds(n))");
                }));
    }

    @ParameterizedTest
    @MethodSource("waysToReadTheId")
    void whatChangesBetweenBatchesIsSeen(BiFunction<Dataset<Row>, Long, Dataset<Row>> query) throws Exception {
        forEachBatch((batch, id) -> seen.addAll(rows(query.apply(batch, id).distinct())));

        assertThat(seen).containsExactly("[0]", "[1]", "[3]", "[4]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rand()", "uuid()", "TIMESTAMP 'now'", "current_timestamp()", "CAST('now' AS TIMESTAMP)"})
    void theClockAndRandomValuesAreNewInEachBatch(String value) throws Exception {
        forEachBatch((batch, id) -> {
            advance(Duration.ofSeconds(1));
            seen.addAll(rows(batch.selectExpr(value).limit(1)));
        });

        assertThat(seen).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void aQueryThatFailedOrWasCutShortRunsWholeInTheNextBatch() throws Exception {
        forEachBatch((batch, id) -> {
            Dataset<Row> totals =
                    batch.groupBy("n").agg(expr("sum(9 div (n - 9))")).limit(1);
            if (id == 1) {
                assertRefused(totals::collectAsList, "DIVIDE_BY_ZERO", "zero");
            } else {
                seen.addAll(rows(totals));
            }
        });

        assertThat(seen).containsExactly("[3,-1]", "[5,-4]", "[2,-1]");
    }

    @Test
    void aQueryCanRunWithinItself() throws Exception {
        forEachBatch((batch, id) -> {
            Dataset<Row> distinct = batch.distinct();
            List<Row> pairs = new ArrayList<>();
            distinct.foreach(outer -> distinct.foreach(pairs::add));
            seen.add(String.valueOf(pairs.size()));
        });

        assertThat(seen).containsExactly("16", "9", "0", "9", "4");
    }

    @Test
    void aFilterCallsTheFunctionOfItsOwnBatchEvenIfTheLastOneHadTheSameName() throws Exception {
        forEachBatch((batch, id) -> {
            ((EmbeddedSession) batch.sparkSession())
                    .names()
                    .functions()
                    .register(new ScalarFunction(
                            "wanted(n)",
                            "",
                            call -> call.takes(Type.LONG).returns(Type.BOOLEAN).byRow(row -> row.integer(0) > id + 2)));
            seen.add(String.valueOf(batch.where("wanted(n)").count()));
        });

        assertThat(seen).containsExactly("3", "2", "0", "1", "1");
    }

    @Test
    void aPipelineThatHoldsMuchIsNotKept() throws Exception {
        forEachBatch((batch, id) -> seen.add(String.valueOf(batch.selectExpr("explode(sequence(1L, 50000L)) AS m")
                .groupBy("m")
                .agg(expr("tally(m) AS t"))
                .where("t > 0")
                .count())));

        assertThat(seen).containsExactly("50000", "50000", "0", "50000", "50000");
        // Only the empty batch leaves its pipeline to the next.
        assertThat(compilations).hasValue(BATCHES.size() - 1);
    }

    @Test
    void noRowsOfABatchAreKeptAfterIt() {
        BatchPlans plans = new BatchPlans(Schema.of(new Field("n", Type.STRING)));
        List<WeakReference<Object>> rows = new ArrayList<>();

        for (int id = 0; id < 2; id++) {
            plans.onBatch(
                    watchedRows(rows),
                    batch -> session.dataFrame(batch).groupBy("n").count().collectAsList());
        }
        System.gc();

        assertThat(rows).allMatch(chunk -> chunk.get() == null);
        plans.onBatch(
                watchedRows(rows),
                batch -> assertThat(session.dataFrame(batch).count()).isOne());
    }

    private static List<Chunk> watchedRows(List<WeakReference<Object>> watched) {
        Chunk chunk = Chunk.ofRows(List.of(Type.STRING), List.of(List.of("a")));
        watched.add(new WeakReference<>(chunk));
        return List.of(chunk);
    }

    /** The third batch has no rows. */
    private void forEachBatch(VoidFunction2<Dataset<Row>, Long> function) throws Exception {
        MemoryStream<Long> input = session.memoryStream(Encoders.LONG());
        StreamingQuery query = positive(input.toDS())
                .writeStream()
                .foreachBatch(function)
                .trigger(Trigger.Manual())
                .start();
        for (List<Long> numbers : BATCHES) {
            input.addData(numbers);
            query.step();
        }
    }

    private static Dataset<Row> positive(Dataset<Long> numbers) {
        return numbers.toDF("n").where("n > 0");
    }
}
