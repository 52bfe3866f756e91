package org.stepgrad.plugin.html.report;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.loop.Model;
import org.stepgrad.engine.loop.Recorder;
import org.stepgrad.engine.loop.Value;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.engine.training.TrainingRun;
import org.stepgrad.harness.Chromium;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.plugin.html.PageFromAFile;
import org.stepgrad.spi.training.Training;
import org.stepgrad.testkit.Samples;

/** Opens reports from a file and drives every control. Needs Chromium. */
class ReportTest extends PageFromAFile {
    // Small whole numbers, so that every cell can be checked by hand. The outputs at step 0 are 1 and -1.
    private static final String BY_HAND = "'expression': 'h = relu(X @ W1 + b1); p = h @ W2; loss = mse(p, Y)',"
            + "'inputs': {'X': [[1, 2], [3, 1]], 'Y': [[0], [1]]}, 'optimizer': {'learningRate': 0.01}, 'steps': 4,"
            + "'parameters': {'W1': [[1, 0, -1], [0, 1, -1]], 'b1': [0, 0, 0], 'W2': [[-0.6], [0.8], [5]]}";
    private static final String IRIS = "'expression': 'h = tanh(X @ W1); z = h @ W2; cross_entropy(z, t)', 'steps': 1,"
            + "'inputs': {'X': {'dataset': 'iris', 'field': 'features'}, 't': {'dataset': 'iris', 'field': 'labels'}},"
            + "'parameters': {'W1': {'shape': [4, UNITS]}, 'W2': {'shape': [UNITS, 3]}}, 'values': true,"
            + "'batchSize': 100, 'shuffle': false";

    private Training open(String fields) throws IOException {
        TrainRequest request =
                Json.readRequest(("{" + fields.replace('\'', '"') + "}").getBytes(UTF_8), TrainRequest.class);
        return open(new TrainingRun(request, Limits.DEFAULT).run((step, loss) -> {}));
    }

    private Training open(Training document) throws IOException {
        open(document, Map.of(), new Browser.NewPageOptions().setViewportSize(1366, 900));
        return document;
    }

    private void expectCells(String cells) {
        assertThat(page.locator(".neuron")).hasText(cells.split(" ", -1));
    }

    @Test
    void everyWayOfChoosingAStepShowsThatFrame() throws IOException {
        Training document = open(BY_HAND);
        Locator position = page.locator("#position");

        assertThat(page.locator("#previous")).isDisabled();
        page.click("#next");
        assertThat(position).hasText("Step 1 loss " + document.frames().get(1).loss());
        page.fill("#slider", "3");
        page.click("#previous");
        assertThat(position).containsText("Step 2");
        page.press("#loss-chart", "End");
        assertThat(position).containsText("Step 4");
        assertThat(page.locator("#next")).isDisabled();
        BoundingBox point = page.locator("#loss-chart .point").nth(1).boundingBox();
        page.mouse().click(point.x, point.y);
        assertThat(position).containsText("Step 1");
        page.click("#figures summary");
        page.locator("#figures button").nth(3).click();
        assertThat(position).containsText("Step 3");
        page.check("#logarithmic");
        assertThat(page.locator("#loss-chart text").first()).not().hasText("0");

        assertThat(page.locator(".block")).hasCount(4);
        assertThat(page.locator("#model-hint")).containsText("raw values were not requested");
        assertThat(page.locator("#boundary")).isHidden();
        assertThat(page.locator("#disclosure")).containsText("Statistics can still give a small tensor away");
        Chromium.assertAccessible(page);
    }

    @Test
    void cellsFollowTheRowAndTheModeWhileWeightGradientsStayTheBatchs() throws IOException {
        open(BY_HAND + ", 'values': true");
        expectCells("1 2 1 2 0 1 2.5");
        assertThat(page.locator("#dead-legend")).containsText("1 of 3 units dead");
        assertThat(page.locator("#boundary .example:not(.current)")).hasCount(2);

        page.getByLabel("Gradients").check();
        expectCells("— — −0.6 0.8 5 1 1");
        page.press("[data-key='neuron 0 0']", "ArrowRight");
        page.keyboard().press("ArrowDown");
        assertThat(page.locator("[data-key='neuron 1 1']")).isFocused();
        Locator incoming = page.getByLabel("Incoming weights").locator("tbody tr");
        assertThat(incoming.first().locator("td")).hasText(new String[] {"1", "0", "−4"});

        page.getByLabel("Batch row").fill("1");
        expectCells("— — 1.2 −1.6 −10 −2 1");
        assertThat(incoming.first().locator("td")).hasText(new String[] {"3", "0", "−4"});
        Chromium.assertAccessible(page);

        page.getByLabel("Dependency focus").selectOption("layer 2");
        assertThat(page.locator(".neuron.faded")).hasCount(2);
        assertThat(page.locator("#inspector h2")).hasText("Output");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        page.setViewportSize(360, 700);
        page.waitForFunction("document.documentElement.scrollWidth <= innerWidth");
        Chromium.assertAccessible(page);
    }

    @Test
    void irisHasLogitsAndCreditsAndBecomesBlocksPastTheDisplayLimit() throws IOException {
        open(IRIS.replace("UNITS", "36"));
        assertThat(page.locator(".connection:not(.plain)")).hasCount(252);
        assertThat(page.locator(".neurons .title")).hasText(new String[] {"Input", "Layer 1", "Logits", "Loss"});
        assertThat(page.locator("#datasets dl")).isHidden();
        page.click("#datasets summary");
        assertThat(page.locator("#datasets dl")).containsText("R. A. Fisher");

        open(IRIS.replace("UNITS", "37"));
        page.locator(".block").nth(2).press("Enter");
        assertThat(page.locator("#inspector h2")).hasText("Logits");
        assertThat(page.locator("#model-hint")).containsText("259 connections");
        page.locator(".block").first().click();
        page.click("#inspector summary");
        assertThat(page.locator(".matrix td").first()).hasText("5.1");
    }

    @Test
    void anyOtherGraphIsATableWhoseFramesMayDiffer() throws IOException {
        Model model = new Model(0).parameter("w", 2).input("y", 0);
        Recorder recorder = Recorder.values();
        Value loss = model.evaluate("d = w - y; loss = d * d");
        loss.backward();
        recorder.capture(0, loss);
        recorder.capture(Training.LAST_STEP, model.evaluate("other = log(y) * w"));
        open(recorder.document());

        page.getByLabel("Dependency focus").selectOption("of d");
        assertThat(page.locator("tr.needed th")).hasText(new String[] {"w", "y"});
        page.press("[data-key='row y']", "Enter");
        assertThat(page.locator("#inspector")).containsText("No gradient: no gradient passes through it");
        Chromium.assertAccessible(page);
        page.click("#next");
        page.getByLabel("Gradients").check();
        assertThat(page.locator("#position")).hasText("Step 9,007,199,254,740,991 loss -Infinity");
        assertThat(page.locator("#model td.absent")).hasCount(4);
        assertThat(page.locator("#inspector")).containsText("no backward pass was rooted at this loss");
    }

    @Test
    void aDivergedRunSaysSoWithOrWithoutFrames() throws IOException {
        open("'expression': 'w**2', 'parameters': {'w': 1}, 'optimizer': {'learningRate': 1e50}, 'steps': 9");
        assertThat(page.locator(".notice.bad")).containsText("stopped at step 4");
        assertThat(page.locator("#loss-chart .point:not(.current)")).hasCount(4);

        open("'expression': 'log(w)', 'parameters': {'w': -1}, 'steps': 9");
        assertThat(page.locator(".notice.bad")).containsText("stopped at step 0");
        assertThat(page.locator("#report")).isHidden();
    }

    @Test
    void namesAndTitlesStayText() throws IOException {
        String name = "</script><!--" + Samples.MARKUP;
        String json = new String(DocumentJson.write(Samples.training()), UTF_8)
                .replace("\"h\"", '"' + name + '"')
                .replace("XOR", name)
                .replace("\"X\"", "\"__proto__\"");
        open((Training) DocumentJson.read(json.getBytes(UTF_8)));

        assertThat(page.locator("h1")).hasText(name);
        page.click("[data-key='neuron 1 0']");
        assertThat(page.locator("#inspector h2")).hasText(name + "[0]");
        assertThat(page.locator("img")).hasCount(0);
    }
}
