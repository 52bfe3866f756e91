package org.stepgrad.gateway.assignment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsCsvTest {
    private static List<String> row(String learner, Double score) {
        String file = new String(
                ResultsCsv.of(List.of(new Standing(learner, learner, score, 1, null, null, null, 0, null))), UTF_8);
        assertThat(file).startsWith("\uFEFF");
        return CsvReader.builder().ofCsvRecord(file.substring(1)).stream()
                .toList()
                .get(1)
                .getFields();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1        | '=1+1
            +1          | '+1
            -1          | '-1
            @SUM(A1)    | '@SUM(A1)
            ＝1+1       | '＝1+1
            a; =1+1     | a;' =1+1
            a;"=1+1     | a;'"=1+1
            a-b@c, "d"  | a-b@c, "d"
            """)
    void noCellStartsAFormulaAndOtherTextIsUntouched(String given, String written) {
        assertThat(row(given, null)).containsExactly(written, written, "", "1", "");
    }

    @Test
    void aScoreIsAPlainDecimal() {
        assertThat(row("l", 0.0005)).element(2).isEqualTo("0.0005");
    }
}
