package org.stepgrad.benchmark;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.stepgrad.harness.Chromium;
import org.stepgrad.json.Json;

/** Chromium: from a click on the home page, or from a request for a page, to the first frame that shows the result. */
final class InTheBrowser implements Way {
    private static final String TYPE =
            "([expression, inputs]) => Object.entries({expression, inputs}).forEach(([id, text]) => document.getElementById(id).value = text)";
    private static final String CLICK = """
            async button => {
              const result = document.getElementById("result");
              const done = new Promise(resolve => new MutationObserver(() => result.hasAttribute("aria-busy") || resolve())
                  .observe(result, {attributeFilter: ["aria-busy"]}));
              document.querySelectorAll("button[name=view]")[button].click();
              await done;
              await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
              if (result.hidden) throw new Error(document.getElementById("problem").textContent);
            }""";
    private static final String OPEN = """
            async ([path, body]) => {
              const reply = await fetch(path, {method: "POST", headers: {"Content-Type": "application/json"}, body});
              if (!reply.ok) throw new Error(await reply.text());
              const frame = Object.assign(document.createElement("iframe"), {width: 1280, height: 720, srcdoc: await reply.text()});
              await new Promise(resolve => { frame.onload = resolve; document.body.replaceChildren(frame); });
              await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
            }""";

    private final Page home = Chromium.newPage();
    private final Page blank = Chromium.newPage();

    InTheBrowser(String url) {
        home.navigate(url);
        home.waitForSelector("#view svg");
        // An empty page of the gateway's origin, whose policy lets a report's own scripts run.
        blank.route(
                "**/blank",
                route -> route.fulfill(
                        new Route.FulfillOptions().setContentType("text/html").setBody("<!doctype html><body>")));
        blank.navigate(url + "/blank");
        blank.unrouteAll();
    }

    @Override
    public String title() {
        return "Browser";
    }

    @Override
    public boolean offers(Job job) {
        return job.renderer().equals("html")
                || (job.feature() == Job.Feature.EXPLAIN
                        && List.of("svg", "text").contains(job.renderer()));
    }

    @Override
    public Runnable prepare(Job job) {
        Map<String, Object> request = job.request().get();
        if (job.renderer().equals("html")) {
            return () -> blank.evaluate(
                    OPEN, List.of("/api/v1/" + job.path(), new String(Json.write(request), StandardCharsets.UTF_8)));
        }
        home.evaluate(TYPE, List.of(String.valueOf(request.get("expression")), String.valueOf(request.get("inputs"))));
        return () -> home.evaluate(CLICK, job.renderer().equals("svg") ? 0 : 1);
    }

    @Override
    public void close() {
        home.close();
        blank.close();
    }
}
