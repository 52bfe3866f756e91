package org.stepgrad.plugin.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.stepgrad.harness.Chromium;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Document;

/** Opens renderings from a file, and fails any test in which a script failed or something was fetched. Needs Chromium. */
public abstract class PageFromAFile {
    protected Page page;

    @TempDir
    private Path folder;

    private final List<String> requests = new ArrayList<>();
    private List<String> errors = List.of();

    /** A test's first call decides its browser. */
    protected void open(Document document, Map<String, String> options, Browser.NewPageOptions browser)
            throws IOException {
        if (page == null) {
            page = Chromium.newPage(browser);
            errors = Chromium.errorsOf(page);
            page.onRequest(request -> requests.add(request.url()));
        }
        Path file = Files.createTempFile(folder, "page", ".html");
        HtmlRenderer renderer = new HtmlRenderer();
        try (OutputStream out = Files.newOutputStream(file)) {
            renderer.render(document, Options.of(renderer, options), out);
        }
        page.navigate(file.toUri().toString());
    }

    @AfterEach
    protected void nothingFailedAndNothingWasFetched() {
        if (page != null) {
            page.close();
        }
        assertThat(errors).isEmpty();
        assertThat(requests)
                .allMatch(url ->
                        url.startsWith("data:") || url.startsWith(folder.toUri().toString()));
    }
}
