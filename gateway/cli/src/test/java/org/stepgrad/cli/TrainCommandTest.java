package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Schemas;
import org.stepgrad.spi.training.Training;
import org.stepgrad.testkit.Samples;

class TrainCommandTest {
    private static final Path EXAMPLES = Path.of("../../deploy/examples");
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Schemas.of("training").orElseThrow(), InputFormat.JSON);

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int stepgrad(Object... arguments) {
        return Stepgrad.run(
                InputStream.nullInputStream(),
                out,
                err,
                Map.of(),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    }

    private Path request(String json) throws IOException {
        return Files.writeString(folder.resolve("run.json"), json.replace('\'', '"'));
    }

    private static Training trace(Path report) throws IOException {
        return (Training) DocumentJson.read(Files.readAllBytes(report.resolve("trace.json")));
    }

    @Test
    void xorWritesThreeFilesIntoANewFolderAndItsStatusToStandardError() throws IOException {
        Path report = folder.resolve("reports/today/xor");

        assertThat(stepgrad("train", EXAMPLES.resolve("xor.json"), "--report", report))
                .isZero();

        assertThat(report.toFile().list()).containsExactlyInAnyOrder("index.html", "summary.txt", "trace.json");
        assertThat(report.getParent().toFile().list()).containsExactly("xor");
        assertThat(out.toString(UTF_8)).matches("The loss at step 3000 is 0\\.000\\d+\\.\\n");
        assertThat(err.toString(UTF_8)).contains("index.html with 33 captures");
        assertThat(trace(report).values()).isFalse();
        assertThat(report.resolve("summary.txt"))
                .content(UTF_8)
                .contains("2 → 8 → 1 dense network", "33 parameters", "STEP 3000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xor", "iris", "petals", "digits", "vanishing", "decay", "fruit"})
    void eachExampleLearnsAndItsTraceRendersAsItsReport(String example) throws IOException {
        Path report = folder.resolve("report");

        assertThat(stepgrad("train", EXAMPLES.resolve(example + ".json"), "--report", report, "--values"))
                .isZero();
        out.reset();
        assertThat(stepgrad("render", report.resolve("trace.json"), "--as", "html"))
                .isZero();

        assertThat(trace(report).run().finalLoss())
                .isLessThan(trace(report).frames().get(0).loss() / 5);
        assertThat(Arrays.mismatch(out.toByteArray(), Files.readAllBytes(report.resolve("index.html"))))
                .isEqualTo(-1);
        assertThat(Files.readString(report.resolve("trace.json")).contains("deploy"))
                .isFalse();
    }

    @Test
    void aRunThatDivergesKeepsItsReportFitsTheSchemaAndFails() throws IOException {
        Path report = folder.resolve("report");
        Files.writeString(folder.resolve("points.csv"), "a;b;y\n0,5;1;0\n2;1,5;1\n1;3;1\n");
        Path run = request(
                "{'title': 'Too fast', 'expression': 'mse(relu(X @ W) + b, y)', 'datasets': {'d': {'path': 'points.csv'}},"
                        + "'inputs': {'X': {'dataset': 'd', 'field': 'features'}, 'y': {'dataset': 'd', 'field': 'targets'}},"
                        + "'parameters': {'W': [[1], [1]], 'b': 0}, 'optimizer': {'learningRate': 1e60}, 'steps': 50, 'batchSize': 2}");

        assertThat(stepgrad("train", run, "--report", report, "--values")).isEqualTo(TrainCommand.DIVERGED);

        assertThat(err.toString(UTF_8)).contains("error: The run stopped at step 3");
        assertThat(trace(report).frames()).hasSize(3);
        assertThat(report.resolve("summary.txt")).content(UTF_8).contains("DIVERGED");
        assertThat(report.resolve("trace.json")).content(UTF_8).doesNotContain("points.csv");
        assertThat(SCHEMA.validate(Files.readString(report.resolve("trace.json")), InputFormat.JSON))
                .isEmpty();
        assertThat(SCHEMA.validate(new String(DocumentJson.write(Samples.training()), UTF_8), InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void aTakenPlaceIsRefusedBeforeTheRequestIsEvenRead() throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "mine");
        Path dangling = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("nowhere"));

        for (Path taken : List.of(folder, file, dangling, file.resolve("below"))) {
            err.reset();
            assertThat(stepgrad("train", "absent.json", "--report", taken)).isEqualTo(Stepgrad.REFUSED);
            assertThat(err.toString(UTF_8)).containsAnyOf("already exists", "cannot be created");
        }
        assertThat(file).hasContent("mine");
    }

    @Test
    void aRefusedRunLeavesNothingBehind() throws IOException {
        Files.write(folder.resolve("old.csv"), new byte[] {'1', ',', (byte) 0xE4});
        Path run = request(
                "{'expression': 'w*w', 'datasets': {'d': {'path': 'old.csv'}}, 'parameters': {'w': 1}, 'steps': 1}");

        assertThat(stepgrad("train", run, "--report", folder.resolve("reports/one")))
                .isEqualTo(Stepgrad.REFUSED);

        assertThat(err.toString(UTF_8)).contains("old.csv is not UTF-8");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run.json", "old.csv");
    }

    @Test
    void aTerminalSeesProgressTenTimesASecondAndThenAClearLine() {
        StringWriter screen = new StringWriter();
        long[] nanos = {0};
        try (ProgressLine line = new ProgressLine(new PrintWriter(screen), true, 100, () -> nanos[0])) {
            for (int step = 0; step < 100; step++, nanos[0] += 2_000_000) {
                line.reached(step, 0.5);
            }
        }

        assertThat(screen.toString().split("\r", -1))
                .extracting(String::strip)
                .containsExactly(
                        "[                        ] step 0 of 100, loss 0.5",
                        "[############            ] step 50 of 100, loss 0.5",
                        "",
                        "");
    }
}
