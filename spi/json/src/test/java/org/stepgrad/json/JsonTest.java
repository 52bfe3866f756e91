package org.stepgrad.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Mode;

class JsonTest {
    record Request(
            String expression,
            @Nullable Mode mode,
            @Nullable List<String> wrt,
            @Nullable Object inputs,
            @Nullable Schedule schedule) {}

    record Schedule(int steps, @Nullable Double rate) {}

    private static Request read(String json) {
        return Json.readRequest(json.getBytes(UTF_8), Request.class);
    }

    @Test
    void readsARecordAndWritesItBackWithoutItsAbsentFields() {
        String json =
                "{\"expression\":\"x\",\"mode\":\"forward\",\"inputs\":{\"y\":[1,2.5],\"x\":null},\"schedule\":{\"steps\":3}}";

        assertThat(Json.write(read(json))).asString(UTF_8).isEqualTo(json);
    }

    @Test
    void takesOneNameForAListAndPythonsBareNaN() {
        assertThat(read("{\"expression\": \"x\", \"wrt\": \"x\", \"inputs\": NaN}"))
                .isEqualTo(new Request("x", null, List.of("x"), Double.NaN, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | malformed_json   | is empty
            {"expression": "x"                        | malformed_json   | ends too early
            {"expression": "x", "expression": "y"}    | malformed_json   | Duplicate field 'expression'
            {"expression": "x" /* why */}             | malformed_json   | Unexpected character ('/')
            null                                      | invalid_argument | must be a JSON object
            {"expression": "x"} {}                    | invalid_argument | goes on after its closing brace
            {"expresion": "x"}                        | invalid_argument | no field 'expresion'. The fields there are: expression, inputs
            {}                                        | invalid_argument | The request needs the field 'expression'
            {"expression": null}                      | invalid_argument | 'expression' cannot be null
            {"expression": "x", "wrt": [null]}        | invalid_argument | 'wrt[0]' cannot be null
            {"expression": "x", "mode": "reverse"}    | invalid_argument | 'mode' must be forward_backward or forward
            {"expression": "x", "mode": 0}            | invalid_argument | 'mode' must be forward_backward or forward
            {"schedule": {}}                          | invalid_argument | 'schedule' needs the field 'steps'
            {"schedule": {"steps": 1.5}}              | invalid_argument | 'schedule.steps' must be a whole number
            {"schedule": {"steps": 99999999999}}      | invalid_argument | 'schedule.steps' is out of range
            {"schedule": {"steps": 1, "rat": 1}}      | invalid_argument | no field 'schedule.rat'
            """)
    void aBadRequestIsRefusedInTheWritersTerms(String json, String code, String cause) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> read(json));

        assertThat(refusal.detail()).contains(cause).doesNotContain("java.", "org.", "Feature");
        assertThat(refusal.code()).isEqualTo(code);
    }

    @Test
    void aSyntaxErrorHasItsLine() {
        assertThat(catchThrowableOfType(Refusal.class, () -> read("{\n\"expression\": \"x\",\n}"))
                        .marks()
                        .get(0)
                        .line())
                .isEqualTo(3);
    }

    @Test
    void moreValuesThanFitInMemoryAreRefused() {
        String json = "{\"expression\": \"x\", \"inputs\": [" + "[],".repeat(2_000_000) + "0]}";

        assertThat(catchThrowableOfType(Refusal.class, () -> read(json)).code()).isEqualTo("limit_exceeded");
    }
}
