package org.stepgrad.json;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Step;

class DocumentJsonTest {
    private static String stored;

    @BeforeAll
    static void load() throws IOException {
        stored = Files.readString(Path.of("src/test/resources/square.json"));
    }

    private static String rewritten(String json) {
        return new String(DocumentJson.write(DocumentJson.read(json.getBytes(UTF_8))), UTF_8);
    }

    private static String changed(String from, String to) {
        assertThat(stored).contains(from);
        return stored.replaceFirst(Pattern.quote(from), Matcher.quoteReplacement(to));
    }

    private static Refusal refusalOf(String json) {
        return catchThrowableOfType(Refusal.class, () -> DocumentJson.read(json.getBytes(UTF_8)));
    }

    @Test
    void writesWhatItReadToTheByte() {
        assertThat(rewritten(stored)).isEqualTo(stored.replaceAll("\\s", ""));
    }

    @Test
    void readsFieldsInAnyOrder() throws IOException {
        ObjectMapper sorting = JsonMapper.builder()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .build();

        assertThat(rewritten(sorting.writeValueAsString(sorting.readValue(stored, Object.class))))
                .isEqualTo(rewritten(stored));
    }

    @Test
    void readsADocumentThatWindowsSaved() {
        assertThat(rewritten("\uFEFF" + stored.replace("\n", "\r\n"))).isEqualTo(rewritten(stored));
        assertThat(DocumentJson.write(DocumentJson.read(stored.getBytes(UTF_16))))
                .asString(UTF_8)
                .isEqualTo(rewritten(stored));
    }

    @Test
    void aNewerMinorVersionKeepsItsUnknownStepsAndLosesItsUnknownFields() {
        String newer = changed("\"1.0\"", "\"1.7\", \"author\": {\"steps\": [1]}")
                .replace(
                        "\"quantity\": \"x\"}",
                        "\"quantity\": \"x\", \"cost\": [1]}, {\"rule\": 5, \"title\": \"Curvature\", \"type\": \"hessian\"}");

        assertThat(((Computation) DocumentJson.read(newer.getBytes(UTF_8))).steps())
                .endsWith(new Step.Unknown("hessian", "Curvature"));
    }

    @Test
    void anotherMajorVersionIsRefusedByNameWhateverElseItChanged() {
        Refusal refusal = refusalOf(
                "{\"operators\": [{\"id\": [[1]]}], \"steps\": 7, \"kind\": \"computation\", \"schemaVersion\": \"2.3\"}");

        assertThat(refusal.code()).isEqualTo("unsupported_version");
        assertThat(refusal.detail()).contains("2.3", "1.x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "schemaVersion": "1.0", | ``                        | needs a schemaVersion
            "computation"           | "poem"                    | kind is 'poem'
            "mode": "forward_backward", | ``                    | needs the field 'mode'
            "forward_backward"      | "forward"                 | starts a backward pass in forward mode
            "output": "out"         | "output": "z"             | The output 'z' is not among
            "id": "out"             | "id": "x"                 | Two quantities have the id 'x'
            "role": "input"         | "role": "weight"          | 'quantities[0].role' must be input or constant or intermediate
            "role": "input"         | "role": null              | 'quantities[0].role' cannot be null
            [[6, -0.0], ["NaN", 0.2]] | [6, 1]                  | adjoint of 'x' has the shape (2,)
            ["NaN", 0.2]            | [0.2]                     | rows all have one shape
            ["NaN", 0.2]            | 0.2                       | rows all have one shape
            [[6, -0.0],             | [[],                      | at least one element
            "NaN", 0.2              | "nan", 0.2                | 'quantities[0].adjoint[1][0]' must be a number
            ["x", "x"]              | ["x", "out"]              | uses 'out' before a forward step yields it
            {"value": "x"},         | ``                        | applied to 1 arguments
            {"value": "x"}          | {"value": "z"}            | steps[0] (forward) refers to 'z'
            {"value": "x"}          | {"part": "m"}             | uses the part 'm' before naming it
            {"value": "x"}          | {"value": "x", "number": 1} | exactly one of
            {"adjoint": "out"}      | {"adjoint": "x"}          | uses the adjoint of 'x' before it is complete
            "apply": "times"        | "apply": "plus"           | 'plus', which is not among the document's operators
            "type": "seed",         | ``                        | 'steps[2]' needs a type
            "occurrence": 1         | "occurrence": 0           | repeats an operand occurrence
            "occurrence": 1         | "occurrence": 2           | not the operand at its occurrence
            "occurrence": 1,        | ``                        | 'steps[4]' needs the field 'occurrence'
            "contributions": [3, 4] | "contributions": [3, 5]   | must list the two or more backward steps
            "step": 0               | "step": 7                 | concerns step 7
            "Multiply"              | "\\u001b[2J"              | control character U+001B
            "operators": [          | "operators": "a", "b": [  | 'operators' must be an array
            "latex"                 | "troff"                   | 'operators[0].spellings.troff'
            "title": "Seed"         | "title": "a", "title": "b" | Duplicate field 'title'
            """)
    void aDocumentThatContradictsItselfIsRefusedWithTheCause(String from, String to, String cause) {
        Refusal refusal = refusalOf(changed(from, to));

        assertThat(refusal).hasMessageContaining(cause);
        assertThat(refusal.code()).isEqualTo("invalid_document");
    }

    @Test
    void aTemplateThatDoublesAtEachLevelIsRefused() {
        String nested = "{\"apply\": \"times\", \"arguments\": [".repeat(50) + "{\"value\": \"x\"}"
                + ", {\"number\": 1}]}".repeat(50);

        assertThat(refusalOf(changed("{\"value\": \"x\"}", nested).replace("$0*$1", "$0*$0"))
                        .code())
                .isEqualTo("limit_exceeded");
    }

    @Test
    void deepNestingAndGreatLengthAreRefused() {
        assertThat(refusalOf(changed("[[3", "[".repeat(100_000))).code()).isEqualTo("limit_exceeded");
        assertThat(refusalOf(" ".repeat(DocumentJson.LONGEST + 1)).code()).isEqualTo("limit_exceeded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "steps": [     | {"type": "a"}, | 500000  | entries in one list
            "operands": [  | "x",           | 3000000 | strings
            "arguments": [ | {"number": 1}, | 1500000 | objects
            "value": [[    | 0,             | 5000000 | numbers
            "operands": [  | "x",           | 120000  | operand occurrences
            "objective": " | \u0304\u0316   | 128     | characters in one name
            "template": "  | $0a            | 400000  | characters in its operators
            """)
    void morePartsThanFitInMemoryOrPrintQuicklyAreRefused(String place, String part, int count, String what) {
        Refusal refusal = refusalOf(changed(place, place + part.repeat(count)));

        assertThat(refusal).hasMessageContaining(what);
        assertThat(refusal.code()).isEqualTo("limit_exceeded");
    }

    @Test
    void aStepWithTooManyPartsIsRefused() {
        String part = "{\"name\": \"m\", \"formula\": {\"number\": 1}, \"value\": 1}";

        assertThat(refusalOf(changed("\"parts\": [", "\"parts\": [" + (part + ",").repeat(64) + part)))
                .hasMessageContaining("more than 64 parts");
    }

    @Test
    void everyPrefixOfADocumentIsRefused() {
        for (int length = 0; length < stored.strip().length(); length++) {
            assertThat(refusalOf(stored.substring(0, length)).code()).isEqualTo("invalid_document");
        }
    }

    @Test
    void aDocumentTravelsInsideAReply() {
        record Reply(String name, Computation document) {}
        Computation document = (Computation) DocumentJson.read(stored.getBytes(UTF_8));

        Reply copy = Json.read(Json.write(new Reply("square", document)), Reply.class);

        assertThat(DocumentJson.write(copy.document())).isEqualTo(DocumentJson.write(document));
    }
}
