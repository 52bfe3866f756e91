package org.stepgrad.plugin.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;

/** Whole traces against recorded files. {@code -Dsnapshots=update} rewrites the files, for review as a diff. */
class SnapshotTest {
    private static final Map<String, Computation> CLASSROOM = Fixtures.classroom(Mode.FORWARD_BACKWARD);

    private static void assertMatches(String name, Computation document, String... options) throws IOException {
        Path file = Path.of("src/test/snapshots", name + ".txt");
        String trace = Renderings.text(new PlainTextRenderer(), document, options);
        if ("update".equals(System.getProperty("snapshots"))) {
            Files.writeString(file, trace);
        }
        assertThat(trace).isEqualToNormalizingNewlines(Files.readString(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "product",
                "square-as-product",
                "two-paths",
                "shared-intermediate",
                "canonical",
                "matrix-vector",
                "softmax-entry",
                "larger-loss"
            })
    void aClassroomExampleReadsAsRecordedInBothNotations(String name) throws IOException {
        assertMatches(name + ".mathbook", CLASSROOM.get(name));
        assertMatches(name + ".code", CLASSROOM.get(name), "notation=code");
    }

    @Test
    void theForwardPassAloneReadsAsRecorded() throws IOException {
        assertMatches("canonical.forward", Fixtures.classroom(Mode.FORWARD).get("canonical"));
    }

    @Test
    void theRulesAloneReadAsRecorded() throws IOException {
        assertMatches("larger-loss.rules", CLASSROOM.get("larger-loss"), "numbers=false");
    }

    @Test
    void pathsCheckAndUpdateReadAsRecorded() throws IOException {
        assertMatches("homework", Fixtures.homework("(x*x)*y + (y+2)", "x=3, y=4"), "paths=x");
    }
}
