package org.stepgrad.plugin.latex;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.views.outline.Outline;

/** The {@code latex} renderer: a fragment that needs amsmath and amssymb, or a whole document. */
public final class LatexRenderer implements Renderer {
    private static final Option STANDALONE =
            Option.flag("standalone", "A whole document that compiles, in place of a fragment", false);

    @Override
    public String id() {
        return "latex";
    }

    @Override
    public String mediaType() {
        return "text/x-tex";
    }

    @Override
    public String title() {
        return "LaTeX";
    }

    @Override
    public String fileExtension() {
        return "tex";
    }

    @Override
    public boolean quick() {
        return true;
    }

    @Override
    public List<Option> options() {
        return List.of(Option.NOTATION, Option.PRECISION, Outline.NUMBERS, Outline.PATHS, STANDALONE);
    }

    @Override
    public void render(Document document, Options options, OutputStream out) throws IOException {
        boolean standalone = options.flag(STANDALONE);
        if (standalone) {
            try (InputStream preamble =
                    Objects.requireNonNull(LatexRenderer.class.getResourceAsStream("preamble.tex"))) {
                preamble.transferTo(out);
            }
        }
        Notation notation = options.notation() == Notation.CODE ? Notation.CODE : Notation.LATEX;
        new Outline((Computation) document, notation, options).print(new LatexPrinter(notation, out));
        if (standalone) {
            out.write("\\end{document}\n".getBytes(StandardCharsets.UTF_8));
        }
    }
}
