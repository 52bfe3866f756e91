package org.stepgrad.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.stepgrad.json.DocumentJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code stepgrad render} command. */
@Command(
        name = "render",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {"Prints a stored document.", "Example: stepgrad render trace.json --as html"})
@SuppressWarnings("NullAway.Init")
final class RenderCommand implements Callable<Integer> {
    @ParentCommand
    Stepgrad stepgrad;

    @Parameters(paramLabel = "DOCUMENT.json", description = "A document, or - to read it from standard input.")
    String file;

    @Mixin
    Output output;

    @Override
    public Integer call() throws IOException {
        Session session = stepgrad.session();
        output.print(DocumentJson.read(session.read(file, DocumentJson.LONGEST)), session);
        return 0;
    }
}
