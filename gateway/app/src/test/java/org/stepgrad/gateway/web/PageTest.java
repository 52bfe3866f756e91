package org.stepgrad.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.quarkus.test.common.http.TestHTTPResource;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.stepgrad.harness.Chromium;

/** Gives each test a blank page in Chromium, and fails it if a script failed or a request went to another site. */
public abstract class PageTest {
    @TestHTTPResource("/")
    protected URI home;

    /** The address and the body of each request so far. */
    protected final List<String> requests = new ArrayList<>();

    protected Page page;
    private List<String> errors = List.of();

    @BeforeEach
    protected final void openPage() {
        page = Chromium.newPage();
        errors = Chromium.errorsOf(page);
        page.onRequest(request -> requests.add(request.url() + " " + request.postData()));
    }

    @AfterEach
    protected final void nothingFailedOrLeftTheServer() {
        if (page != null) {
            page.close();
        }
        // Chromium logs each refused request, and some tests send those on purpose.
        assertThat(errors).allMatch(error -> error.contains("status of 400"));
        assertThat(requests)
                .allMatch(request -> request.startsWith(home.toString()) || request.matches("(?s)(data|blob):.*"));
    }
}
