package dev.streambook.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.streambook.api.OutputMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A costly call that a filter and the select list both make is computed once, and nothing else shows it. */
class SharedCallsTest {
    private static final String[] ROWS = {"1:id=7 a:1", "2:none:2", "3:id=0 b:3", "4:(:0", "5:id=12:4"};

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        regexp_extract(k, 'id=([0-9]+)', 1)             | %s <> ''                               | 7, 0, 12
        regexp_extract(k, 'id=([0-9]+)', 1)             | %s = '7' OR v = 2                      | "7, "
        regexp_extract(k, 'id=([0-9]+)', 1)             | v > 1 AND %s <> '' AND int(%<s) > 0    | 12
        regexp_extract('none', k, 0)                    | v > 0 AND %s <> ''                     | none
        regexp_extract('none', k, 0)                    | v > 0 AND (v = 1 OR %s <> '')          | ", none"
        regexp_extract('none', k, 0)                    | if(v = 0, '', %s) <> ''                | none
        regexp_extract('none', k, 0)                    | coalesce(nullif(k, 'none'), %s) = 'none' | none
        aggregate(split(k, ' '), 0, (n, w) -> n + 1)    | %s = 2                                 | 2, 2
        """)
    void theRowsAreThoseOfTheQueryAsWritten(String call, String condition, String expected) {
        for (String table : List.of("plain", "events")) {
            Script script = Sql.script(
                    "SELECT " + call + " FROM " + table + " WHERE " + condition.formatted(call), OutputMode.APPEND);

            assertThat(script.add(ROWS)).containsExactly(expected.split(", ", -1));
        }
    }

    @Test
    void aRecordIsParsedOnce() {
        Script script = Sql.script(
                "SELECT from_csv(k, 'n INT') FROM events WHERE v > 0 AND from_csv(k, 'n INT').n IS NULL",
                OutputMode.APPEND);

        assertThat(script.add("1:bad:1", "2:5:1", "3:unread:0")).hasSize(1);
        assertThat(script.result().parsing().badRecords()).isOne();
    }

    @Test
    void reportsQuoteOnlyTheUsersColumns() {
        Script script = Sql.script(
                "SELECT regexp_substr(k, '[0-9]+') FROM events WHERE v < 4 AND regexp_substr(k, '[0-9]+') > '0'",
                OutputMode.APPEND);

        assertThat(script.add(ROWS)).containsExactly("7");
        assertThat(script.result().filtered().count()).isEqualTo(4);
        assertThat(script.result().filtered().samples()).hasSize(4).contains("ts=1970-01-01 00:00:02, k=none, v=2");
        assertThat(script.result().eventTimes().get(0).seen().orElseThrow().newestRow())
                .isEqualTo("ts=1970-01-01 00:00:01, k=id=7 a");
    }
}
