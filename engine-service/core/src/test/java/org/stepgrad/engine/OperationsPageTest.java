package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.operation.Catalog;

/** Keeps the reference page equal to the catalog. {@code -Dupdate} rewrites the page. */
class OperationsPageTest {
    private static final Path PAGE = Path.of("../../docs/operations.md");
    private static final String INTRODUCTION = """
            # Operations

            Every operation of the [language](language.md), with an example and the backward rule that the engine evaluates for it.
            `out̄` is the incoming adjoint, and `𝟙(a > b)` is 1 where the condition holds and 0 elsewhere. Rules adapt to shapes: a
            broadcast operand gets a visible sum. `GET /api/v1/operations` serves the same list.

            This page is generated from the catalog; [adding an operation](adding-an-operation.md) gives the command.
            """;

    private static String code(String text) {
        return "`" + text.replace("|", "\\|") + "`";
    }

    @Test
    void thePageListsTheCatalog() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        String family = "";
        for (OperationReference operation : Documents.ENGINE.operations()) {
            if (!operation.family().equals(family)) {
                family = operation.family();
                page.append("\n## ")
                        .append(family)
                        .append("\n\n| Write | Example | Contribution | Notes |\n|---|---|---|---|\n");
            }
            String aliases = Catalog.get(operation.name()).spellings().stream()
                    .filter(name -> !operation.usage().contains(name + "("))
                    .map(OperationsPageTest::code)
                    .collect(Collectors.joining(", "));
            String rules = operation.rules().isEmpty()
                    ? "none"
                    : operation.rules().stream().map(OperationsPageTest::code).collect(Collectors.joining("<br>"));
            String notes = operation.summary() + ". " + operation.convention().replace("*", "\\*")
                    + (aliases.isEmpty() ? "" : " Also " + aliases + ".");
            page.append("| ")
                    .append(String.join(
                            " | ",
                            code(operation.usage()),
                            code(operation.forward()),
                            rules,
                            notes.strip().replace("  ", " ")))
                    .append(" |\n");
        }
        if (System.getProperty("update") != null) {
            Files.writeString(PAGE, page);
        }

        assertThat(Files.readString(PAGE)).isEqualToNormalizingNewlines(page);
    }
}
