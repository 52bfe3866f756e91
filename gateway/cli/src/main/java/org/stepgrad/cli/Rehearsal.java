package org.stepgrad.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;

/** Runs the usual commands once. The launcher has the JVM archive the classes that this loads, for later starts. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String... ignored) {
        List<String> tensors =
                List.of("explain", "softmax(tanh(W @ x + b))[1] * 2", "W=[[1, 2], [3, 4.5]]", "x=[1, -1]", "b=0.5");
        for (RendererInfo renderer : new Renderers(null, RenderLimits.DEFAULT).list()) {
            run(new byte[0], tensors, "--as", renderer.id(), "--notation", "code");
        }
        run(run(new byte[0], tensors, "--as", "json"), List.of("render", "-"));
        run(new byte[0], List.of("explain", "(x*x)*y + (y+2)", "x=3", "y=4"));
        run(new byte[0], List.of("explain", "x * (y"));
        run(new byte[0], List.of("explain", "--help"));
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
