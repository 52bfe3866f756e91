package org.stepgrad.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Document;

/**
 * What every renderer must do. Extend it in a test class, and return the renderer from {@link #renderer()}.
 *
 * <p>Checks of what is shown apply to what the renderer shows at all: one that prints no numbers need not print NaN.
 */
public abstract class RendererContract {
    private static final Pattern BACKWARD_WORDS = Pattern.compile(
            "backward|adjoint|gradient|derivative|contribution|accumul|∂|\u0304|_bar", Pattern.CASE_INSENSITIVE);
    private static final Pattern INVISIBLE_MARKUP = Pattern.compile("(?s)<(script|style)\\b.*?</\\1>|<[^<>]*>");
    private static final List<String> REQUEST_FIELDS =
            List.of("expression", "inputs", "mode", "wrt", "seed", "learningRate", "check");
    private static final int LONGEST_OUTPUT = 32 << 20;

    /** The renderer under test. */
    protected abstract Renderer renderer();

    /** The words that a reader sees. By default this is the rendering, less the tags, scripts and styles of markup. */
    protected String visibleText(String rendering) {
        return isMarkup() ? INVISIBLE_MARKUP.matcher(rendering).replaceAll("") : rendering;
    }

    /** Renders as the host does. */
    protected final byte[] render(Document document, Map<String, String> options) {
        Renderer renderer = renderer();
        assumeTrue(renderer.kinds().contains(document.kind()), "The renderer does not print this kind of document");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            renderer.render(document, Options.of(renderer, options), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** The rendering with default options, as text. */
    protected final String text(Document document) {
        return new String(render(document, Map.of()), UTF_8);
    }

    @Test
    public void isFoundByTheServiceLoader() {
        Class<?> type = renderer().getClass();
        assertTrue(
                ServiceLoader.load(Renderer.class, type.getClassLoader()).stream()
                        .anyMatch(provider -> provider.type() == type),
                "META-INF/services/" + Renderer.class.getName() + " must name " + type.getName());
    }

    @Test
    public void declaresWhatTheHostNeeds() {
        Renderer renderer = renderer();
        assertTrue(renderer.id().matches("[a-z][a-z0-9-]{0,39}"), "An id is lower-case letters, digits and hyphens");
        assertTrue(renderer.mediaType().matches("[\\w.+-]+/[\\w.+-]+"), "A media type has no parameters");
        assertFalse(renderer.kinds().isEmpty() || renderer.majorVersions().isEmpty(), "It must accept some document");
        assertTrue(
                renderer.options().stream().map(Option::name).distinct().count()
                        == renderer.options().size(),
                "Two options share a name");
        renderer.options()
                .forEach(option -> assertFalse(
                        REQUEST_FIELDS.contains(option.name()),
                        "In a GET, " + option.name() + " is a field of the request and cannot be an option"));
    }

    @Test
    public void printsEverySampleWellFormed() {
        samples().forEach((name, document) -> {
            byte[] rendering = render(document, Map.of());
            assertTrue(rendering.length > 0, "The rendering of " + name + " is empty");
            if (renderer().mediaType().startsWith("text/")) {
                assertDoesNotThrow(
                        () -> UTF_8.newDecoder().decode(ByteBuffer.wrap(rendering)),
                        "The rendering of " + name + " is not UTF-8");
            }
            if (renderer().mediaType().endsWith("xml")) {
                assertDoesNotThrow(
                        () -> DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(new ByteArrayInputStream(rendering)),
                        "The rendering of " + name + " is not XML");
            }
        });
    }

    @Test
    public void givesEqualBytesForEqualDocumentsOnAnyThreadInAnyLocale() {
        Map<String, byte[]> first = new HashMap<>();
        samples().forEach((name, document) -> first.put(name, render(document, Map.of())));
        Locale usual = Locale.getDefault();
        // Turkish has a decimal comma, and a dotless i.
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            samples().entrySet().parallelStream()
                    .forEach(sample -> assertArrayEquals(
                            first.get(sample.getKey()),
                            render(sample.getValue(), Map.of()),
                            "A second rendering of " + sample.getKey() + " differs"));
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    public void printsWithEveryChoiceAndBoundOfItsOptions() {
        for (Option option : renderer().options()) {
            List<String> values = option.type() == Option.Type.INTEGER
                    ? List.of(Integer.toString(option.minimum()), Integer.toString(option.maximum()))
                    : option.choices();
            values.forEach(value -> assertTrue(
                    render(Samples.tensors(), Map.of(option.name(), value)).length > 0,
                    option.name() + "=" + value + " prints nothing"));
        }
    }

    @Test
    public void showsNothingOfTheBackwardPassInForwardMode() {
        Matcher word = BACKWARD_WORDS.matcher(visibleText(text(Samples.forwardOnly())));
        assertFalse(word.find(), () -> "A forward-only rendering says '" + word.group() + "'");
    }

    @Test
    public void keepsHostileNamesAsText() {
        String rendering = text(Samples.hostileNames());
        String type = renderer().mediaType();
        assertFalse(isMarkup() && rendering.contains(Samples.MARKUP), "A name became markup");
        assertFalse(type.endsWith("tex") && rendering.contains(Samples.COMMAND), "A name became a LaTeX command");
        Pattern formulaCell = Pattern.compile("(?m)(^|[,;\\t])\"?" + Pattern.quote(Samples.FORMULA));
        assertFalse(
                type.matches("text/(csv|tab-separated-values)")
                        && formulaCell.matcher(rendering).find(),
                "A name became a spreadsheet formula");
    }

    @Test
    public void showsNonFiniteNumbersForWhatTheyAre() {
        String shown = visibleText(text(Samples.nonFinite())).toLowerCase(Locale.ROOT);
        assertTrue(
                !shown.contains("1234") || (shown.contains("nan") && (shown.contains("inf") || shown.contains("∞"))),
                "Numbers are shown, but NaN or infinity is not");
    }

    @Test
    public void printsLargeTensorsWithinTheHostsLimits() {
        Document large = Samples.largeTensors();
        // The host allows less time, but a test must pass on a busy machine.
        byte[] rendering = assertTimeoutPreemptively(Duration.ofMinutes(2), () -> render(large, Map.of()));
        assertTrue(rendering.length <= LONGEST_OUTPUT, "The rendering has " + rendering.length + " bytes");
    }

    @Test
    public void knowsNoOperationByName() {
        assertArrayEquals(
                render(Samples.tensors(), Map.of()),
                render(Samples.renamedOperators(), Map.of()),
                "The rendering depends on the ids of operators");
        boolean showsFunctions = visibleText(text(Samples.tensors())).contains("tanh");
        assertTrue(
                visibleText(text(Samples.unknownOperation())).contains(Samples.UNKNOWN_FUNCTION) || !showsFunctions,
                "An unknown operation is not shown by its own spelling");
    }

    @Test
    public void showsAStepOfANewerVersionByItsTitle() {
        String shown = visibleText(text(Samples.newerMinorVersion()));
        boolean showsSteps = visibleText(text(Samples.tensors())).contains("tanh");
        assertTrue(
                shown.toLowerCase(Locale.ROOT).contains(Samples.UNKNOWN_STEP_TITLE.toLowerCase(Locale.ROOT))
                        || !showsSteps,
                "A step of an unknown type was dropped");
    }

    private Map<String, Document> samples() {
        Map<String, Document> samples = Samples.all();
        samples.values().removeIf(document -> !renderer().kinds().contains(document.kind()));
        return samples;
    }

    private boolean isMarkup() {
        return renderer().mediaType().matches(".*(html|xml)");
    }
}
