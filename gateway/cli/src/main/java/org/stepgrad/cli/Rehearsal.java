package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;

/** Runs the usual commands once. The launcher has the JVM archive the classes that this loads, for later starts. */
public final class Rehearsal {
    private static final String RUN = """
            {"expression": "cross_entropy(relu(X @ W + b) @ V, t)", "steps": 2, "optimizer": {"name": "adam"},
             "datasets": {"d": {"csv": "a,b,kind\\n1.5,2,x\\n3,4,y"}}, "capture": {"every": 1},
             "inputs": {"X": {"dataset": "d", "field": "features"}, "t": {"dataset": "d", "field": "labels"}},
             "parameters": {"W": {"shape": [2, 2]}, "b": [0, 0], "V": {"shape": [2, 2]}}}""";

    private Rehearsal() {}

    public static void main(String... ignored) throws IOException {
        List<String> tensors =
                List.of("explain", "softmax(tanh(W @ x + b))[1] * 2", "W=[[1, 2], [3, 4.5]]", "x=[1, -1]", "b=0.5");
        for (RendererInfo renderer : new Renderers(null, RenderLimits.DEFAULT).list()) {
            run(new byte[0], tensors, "--as", renderer.id(), "--notation", "code");
        }
        run(run(new byte[0], tensors, "--as", "json"), List.of("render", "-"));
        run(new byte[0], List.of("explain", "(x*x)*y + (y+2)", "x=3", "y=4"));
        run(new byte[0], List.of("explain", "x * (y"));
        run(new byte[0], List.of("explain", "--help"));
        train();
    }

    private static void train() throws IOException {
        Path scratch = Files.createTempDirectory("stepgrad");
        Path report = scratch.resolve("report");
        run(RUN.getBytes(UTF_8), List.of("train", "-", "--values", "--report", report.toString()));
        for (String file : List.of("index.html", "summary.txt", "trace.json")) {
            Files.deleteIfExists(report.resolve(file));
        }
        Files.deleteIfExists(report);
        Files.delete(scratch);
    }

    private static byte[] run(byte[] input, List<String> command, String... more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Stepgrad.run(
                new ByteArrayInputStream(input),
                out,
                OutputStream.nullOutputStream(),
                Map.of(),
                Stream.concat(command.stream(), Stream.of(more)).toArray(String[]::new));
        return out.toByteArray();
    }
}
