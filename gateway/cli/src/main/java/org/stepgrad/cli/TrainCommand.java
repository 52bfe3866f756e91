package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.stepgrad.engine.dataset.CsvSource;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.engine.training.TrainingRun;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.training.Training;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code stepgrad train} command. */
@Command(
        name = "train",
        sortOptions = false,
        description = {
            "Trains a model and writes its report.",
            "Example: stepgrad train examples/xor.json --report reports/xor --values"
        },
        footer = "%nA run that diverges still gets its report, and exits with status 4.")
@SuppressWarnings("NullAway.Init")
final class TrainCommand implements Callable<Integer> {
    static final int DIVERGED = 4;

    @ParentCommand
    Stepgrad stepgrad;

    @Parameters(paramLabel = "RUN.json", description = "A train request, or - to read it from standard input.")
    String file;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            required = true,
            description = "A new folder for index.html, summary.txt and trace.json.")
    Path report;

    @Option(names = "--values", description = "Record raw values and gradients, and not only their statistics.")
    boolean values;

    @Override
    public Integer call() throws IOException {
        Session session = stepgrad.session();
        ReportFolder folder = new ReportFolder(report);
        TrainRequest written = Json.readRequest(session.read(file, Json.LONGEST_REQUEST), TrainRequest.class);
        TrainRequest request = written.with(tables(written, session), values || Boolean.TRUE.equals(written.values()));
        session.sources().put("expression", request.expression());
        Training document;
        try (ProgressLine progress = new ProgressLine(session.err(), isTerminal(), request.steps(), System::nanoTime)) {
            document = new TrainingRun(request, session.engine().limits()).run(progress);
        }
        folder.write(Map.of(
                "index.html",
                        session.renderers().render("html", document, Map.of()).bytes(),
                "summary.txt",
                        session.renderers().render("text", document, Map.of()).bytes(),
                "trace.json", DocumentJson.write(document)));
        tell(document, session);
        return document.divergence() == null ? 0 : DIVERGED;
    }

    @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 always have a console, and show progress in a log too.
    private static boolean isTerminal() {
        return System.console() != null;
    }

    /** The request's tables, with each path read, starting from the folder of the request's own file. */
    private Map<String, CsvSource> tables(TrainRequest request, Session session) throws IOException {
        Map<String, CsvSource> tables = new LinkedHashMap<>(Objects.requireNonNullElse(request.datasets(), Map.of()));
        for (Map.Entry<String, CsvSource> table : tables.entrySet()) {
            String path = table.getValue().path();
            if (path == null) {
                continue;
            } else if (table.getValue().csv() != null) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        "The dataset " + Refusal.quoted(table.getKey()) + " has both csv and path. Keep one of them.");
            }
            try {
                byte[] bytes = session.read(Path.of(file).resolveSibling(path).toString(), Json.LONGEST_REQUEST);
                table.setValue(table.getValue()
                        .withText(UTF_8.newDecoder()
                                .decode(ByteBuffer.wrap(bytes))
                                .toString()));
            } catch (CharacterCodingException e) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        path + " is not UTF-8 text. In a spreadsheet, save it as \"CSV UTF-8\".");
            } catch (InvalidPathException e) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        "The path of the dataset " + Refusal.quoted(table.getKey()) + " cannot name a file.");
            }
        }
        return tables;
    }

    private void tell(Training document, Session session) throws IOException {
        PrintWriter err = session.err();
        document.notes().forEach(note -> err.println("warning: " + note));
        if (document.droppedCaptures() > 0) {
            err.println("warning: Captures dropped past the limit on frames: " + document.droppedCaptures()
                    + ". Raise capture.every.");
        }
        Training.Run run = Objects.requireNonNull(document.run());
        if (document.divergence() != null) {
            err.println("error: " + document.divergence().text());
        } else if (run.finalLoss() != null) {
            String loss = new NumberFormatter(6).text(run.finalLoss());
            session.out().write(("The loss at step " + run.steps() + " is " + loss + ".\n").getBytes(UTF_8));
            session.out().flush();
        }
        err.println("Wrote " + report.resolve("index.html") + " with "
                + document.frames().size()
                + (document.frames().size() == 1 ? " capture" : " captures")
                + (document.values() ? " and raw values." : ". Add --values to see neurons and raw values."));
    }
}
