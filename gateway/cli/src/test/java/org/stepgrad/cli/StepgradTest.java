package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.harness.TestPlugins;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Step;

class StepgradTest {
    private static final String CANONICAL = "(x*x)*y + (y+2)";

    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    private static Outcome run(String... arguments) {
        return runWith("", Map.of(), arguments);
    }

    private static Outcome runWith(String input, Map<String, String> environment, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Stepgrad.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, environment, arguments);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static Computation document(String... arguments) {
        Outcome outcome = run(Stream.concat(Stream.of("explain", "--as", "json"), Stream.of(arguments))
                .toArray(String[]::new));
        assertThat(outcome.err()).isEmpty();
        return (Computation) DocumentJson.read(outcome.out().getBytes(UTF_8));
    }

    @Test
    void explainPrintsTheTrace() {
        Outcome outcome = run("explain", CANONICAL, "x=3", "y=4");

        assertThat(outcome.out()).contains("BACKWARD PASS", "∂out/∂x", "24");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
    }

    @Test
    void everyFieldOfARequestHasAnOption() {
        Computation document =
                document(CANONICAL, "x=3", "y=4", "--wrt", "x", "--seed", "-2", "--learning-rate", "0.5", "--check");

        assertThat(document.quantity("x").adjoint().get(0)).isEqualTo(-48);
        assertThat(document.quantity("y").adjoint()).isNull();
        assertThat(document.steps()).extracting(Step::type).contains("check", "update");
        assertThat(document("x*x", "x=3", "--mode", "forward").mode()).isEqualTo(Mode.FORWARD);
    }

    @Test
    void anExpressionMayStartWithAMinusSignAndAShellMaySplitAnInput() {
        assertThat(document("-h*sum(x)", "x=[1,", "2]", "h=3")
                        .quantity("out")
                        .value()
                        .get(0))
                .isEqualTo(-9);
    }

    @Test
    void aProgramAndItsInputsMayComeFromFiles() throws IOException {
        Path inputs = Files.writeString(folder.resolve("inputs.json"), "{\"x\": 3, \"y\": 4}");

        assertThat(runWith(CANONICAL, Map.of(), "explain", "-", "--inputs", inputs.toString()))
                .isEqualTo(run("explain", CANONICAL, "x=3", "y=4"));
    }

    @Test
    void aStoredDocumentPrintsAsItsRequestDoes() throws IOException {
        Path stored = Files.writeString(
                folder.resolve("trace.json"),
                run("explain", CANONICAL, "x=3", "y=4", "--as", "json").out());

        Outcome rendered = run("render", stored.toString(), "--notation", "code", "--numbers=false");

        assertThat(rendered)
                .isEqualTo(run("explain", CANONICAL, "x=3", "y=4", "--option", "notation=code", "--numbers", "false"));
        assertThat(rendered.out()).contains("x_bar");
    }

    @Test
    void anErrorPointsAtItsPlace() {
        Outcome outcome = run("explain", "h = 2*x\ny = h + sinn(x)", "x=3");

        assertThat(outcome.err())
                .contains("expression, line 2, column 9\n  | y = h + sinn(x)\n  |         ^^^^", "[unknown_function]");
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void aLongLineIsCutAroundItsMarkAndCombiningMarksTakeNoRoom() {
        String line = "a".repeat(200) + " y\u0302 $ " + "b".repeat(200);
        Refusal refusal = new Refusal(
                "syntax_error", "No.", List.of(new Refusal.Mark("expression", 1, 205, 1, 206, "here")), "*", List.of());

        assertThat(Diagnostic.of(refusal, Map.of("expression", line)).lines())
                .containsExactly(
                        "error: No. [syntax_error]",
                        " --> expression, line 1, column 205",
                        "  | " + "a".repeat(46) + " y\u0302 $ " + "b".repeat(48),
                        "  | " + " ".repeat(49) + "^ here",
                        "help: write *");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            explain                        | 2 | Missing required parameter
            explain x x=1 --mod forward    | 2 | --mode
            x*y x=1 y=2                    | 2 | A command comes first
            explain x + y x=1 y=2          | 2 | Put it in quotes
            explain x x=1 -o x.txt         | 2 | save it with > FILE
            explian x                      | 2 | explain
            explain x x=1 --as pdf         | 1 | no renderer 'pdf'
            explain x x=1 --precision 99   | 1 | from 1 to 17
            render absent.json             | 1 | absent.json does not exist
            render pom.xml                 | 1 | not valid JSON
            explain x --plugins absent     | 1 | absent is not a folder
            """)
    void aMistakeGetsItsStatusAndAMessage(String line, int status, String message) {
        Outcome outcome = run(line.split(" "));

        assertThat(outcome.err()).startsWith("error: ").contains(message).doesNotContain("\tat ");
        assertThat(outcome.status()).isEqualTo(status);
    }

    @Test
    void aLimitIsASetting() {
        assertThat(runWith("", Map.of("STEPGRAD_LIMITS_OPERATIONS", "2"), "explain", CANONICAL, "x=3", "y=4")
                        .err())
                .contains("[limit_exceeded]");
    }

    @Test
    void aPluginBringsItsOptionsAndItsHelp() throws IOException {
        String plugins = TestPlugins.writeTo(folder).toString();

        Outcome outcome = run("explain", "x*x", "x=1", "--as", "good", "--greeting", "ahoy", "--plugins", plugins);

        assertThat(outcome.out()).isEqualTo("ahoy computation, jackson false, renderers 1");
        assertThat(outcome.err()).contains("warning: The plugin corrupt.jar");
        assertThat(run("help", "explain", "--plugins=" + plugins).out())
                .contains("good (computation)", "--greeting=hello|ahoy");
        assertThat(runWith("", Map.of("STEPGRAD_PLUGINS", plugins), "explain", "x*x", "x=1", "--as", "throws")
                        .status())
                .isEqualTo(3);
    }
}
