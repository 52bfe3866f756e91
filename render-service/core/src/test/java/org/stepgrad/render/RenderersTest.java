package org.stepgrad.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.harness.TestPlugins;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

class RenderersTest {
    private static final RenderLimits PATIENT = new RenderLimits(120_000, 120_000, 1 << 20);
    private static final Computation DOCUMENT = Samples.scalars();

    @TempDir
    static Path folder;

    private static Renderers renderers;

    @BeforeAll
    static void load() throws IOException {
        renderers = new Renderers(TestPlugins.writeTo(folder), PATIENT);
    }

    private static String text(String id, Map<String, String> options) {
        return new String(renderers.render(id, DOCUMENT, options).bytes(), UTF_8);
    }

    private static void assertRefused(Runnable call, String code, String detail) {
        Refusal refusal = catchThrowableOfType(Refusal.class, call::run);
        assertThat(refusal).hasMessageContaining(detail);
        assertThat(refusal.code()).isEqualTo(code);
    }

    @Test
    void theDocumentThatWarmsRenderersUpIsStillReadable() {
        assertThat(Renderers.sample().kind()).isEqualTo("computation");
    }

    @Test
    void aPluginSeesNeitherOurLibrariesNorOtherRenderers() {
        assertThat(text("good", Map.of())).isEqualTo("hello computation, jackson false, renderers 1");
    }

    @Test
    void theJarsOfASubFolderShareALoader() {
        assertThat(text("folder", Map.of())).isEqualTo("from the library");
    }

    @Test
    void aPluginIsListedWithItsOptions() {
        RendererInfo good = RendererInfo.find(renderers.list(), "good");

        assertThat(good.bundled()).isFalse();
        assertThat(good.contentType()).isEqualTo("text/plain;charset=UTF-8");
        assertThat(good.options())
                .singleElement()
                .satisfies(option -> assertThat(option.choices()).containsExactly("hello", "ahoy"));
        assertThat(good.version())
                .isNotEqualTo(RendererInfo.find(renderers.list(), "throws").version());
    }

    @Test
    void optionsAreCheckedAgainstTheDeclaration() {
        assertThat(text("good", Map.of("greeting", "ahoy", "notation", "code"))).startsWith("ahoy");
        assertRefused(
                () -> text("good", Map.of("greeting", "yo")), "invalid_argument", "takes hello or ahoy, not 'yo'");
        assertRefused(
                () -> text("good", Map.of("greting", "ahoy")),
                "invalid_argument",
                "no option 'greting'. Its options: greeting");
    }

    @Test
    void eachUnusablePluginIsReportedByFileName() {
        assertThat(renderers.problems().stream().map(PluginProblem::message))
                .satisfiesExactly(
                        message -> assertThat(message).contains("corrupt.jar", "is corrupt"),
                        message -> assertThat(message).contains("empty.jar", "names no renderer"),
                        message -> assertThat(message)
                                .contains("forges.jar", "media type")
                                .doesNotContain("\n"),
                        message -> assertThat(message).contains("future.jar", "SPI version '2'"),
                        message -> assertThat(message).contains("repeat.jar", "repeats the renderer id good"),
                        message -> assertThat(message).contains("stillborn.jar", "no licence"));
    }

    @ParameterizedTest
    @CsvSource({
        "throws, The renderer throws threw IllegalStateException (out of ink).",
        "lacks, The renderer lacks lacks the class org.stepgrad.harness.TestPlugins$Library.",
        "floods, The renderer floods wrote more than the limit of 1048576 bytes."
    })
    void aFailingPluginFailsItsOwnRequest(String id, String detail) {
        assertRefused(() -> text(id, Map.of()), "renderer_failed", detail);
        assertThat(text("good", Map.of())).startsWith("hello");
    }

    @Test
    void aPluginThatOverrunsStaysOutOfServiceWhileItsThreadLives() {
        PluginGuard guard = new PluginGuard(getClass().getClassLoader(), new RenderLimits(500, 1, 100));
        Semaphore release = new Semaphore(0);

        assertRefused(
                () -> guard.render("slow", out -> release.acquireUninterruptibly()),
                "renderer_timeout",
                "slow did not finish");
        assertRefused(() -> guard.render("slow", out -> out.write(7)), "renderer_suspended", "slow is out of service");
        release.release();
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(Refusal.class)
                .until(() -> guard.render("slow", out -> out.write(7))[0] == 7);
    }

    @Test
    void anUnknownRendererIsRefusedWithTheKnownOnes() {
        assertRefused(() -> text("god", Map.of()), "unknown_renderer", "floods, folder, good");
    }

    @Test
    void aDocumentThatTheRendererDoesNotDeclareIsRefused() {
        record Other(String schemaVersion, String kind) implements Document {}

        assertRefused(
                () -> renderers.render("good", new Other("1.0", "training"), Map.of()),
                "unsupported_kind",
                "does not print training");
        assertRefused(
                () -> renderers.render("good", new Other("2.0", "computation"), Map.of()),
                "unsupported_version",
                "2.0");
    }

    @Test
    void aMissingFolderIsRefused() {
        assertRefused(
                () -> new Renderers(folder.resolve("absent"), PATIENT), "invalid_argument", "absent is not a folder");
    }
}
