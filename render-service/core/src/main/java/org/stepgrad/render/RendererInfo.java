package org.stepgrad.render;

import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.document.Document;

/**
 * What a renderer declares. It is read once, so that listing a plugin runs none of its code.
 *
 * @param version changes whenever the renderer's code does
 * @param bundled whether it is part of Stepgrad, and not a plugin from the plugin folder
 * @param quick whether it prints a small document in well under a millisecond; never true of a plugin
 */
public record RendererInfo(
        String id,
        String title,
        String mediaType,
        String fileExtension,
        List<String> kinds,
        List<Integer> majorVersions,
        List<OptionInfo> options,
        String version,
        boolean bundled,
        boolean quick) {
    private static final Pattern ID = Pattern.compile("[a-z][a-z0-9-]{0,39}");
    private static final Pattern MEDIA_TYPE = Pattern.compile("[a-z0-9][\\w.+-]*/[a-z0-9][\\w.+-]*");
    private static final Pattern EXTENSION = Pattern.compile("[\\w.-]{1,40}");
    private static final Pattern OPTION_NAME = Pattern.compile("[a-zA-Z][\\w-]{0,39}");

    /**
     * One option.
     *
     * @param choices the words that a choice or a flag accepts
     * @param minimum of an integer
     * @param maximum of an integer
     */
    public record OptionInfo(
            String name,
            String description,
            Option.Type type,
            String defaultValue,
            List<String> choices,
            @Nullable Integer minimum,
            @Nullable Integer maximum) {
        static OptionInfo of(Option option) {
            boolean bounded = option.type() == Option.Type.INTEGER;
            return new OptionInfo(
                    matching(OPTION_NAME, option.name(), "option name"),
                    Objects.requireNonNull(option.description()),
                    option.type(),
                    option.defaultValue(),
                    option.choices(),
                    bounded ? option.minimum() : null,
                    bounded ? option.maximum() : null);
        }
    }

    static RendererInfo of(Renderer renderer, List<Option> options, String version, boolean bundled) {
        return new RendererInfo(
                matching(ID, renderer.id(), "id"),
                Objects.requireNonNull(renderer.title()),
                matching(MEDIA_TYPE, renderer.mediaType(), "media type"),
                matching(EXTENSION, renderer.fileExtension(), "file extension"),
                List.copyOf(new TreeSet<>(renderer.kinds())),
                List.copyOf(new TreeSet<>(renderer.majorVersions())),
                options.stream().map(OptionInfo::of).toList(),
                version,
                bundled,
                bundled && renderer.quick());
    }

    // These go into URLs, headers and file names.
    private static String matching(Pattern pattern, @Nullable String value, String what) {
        if (value == null || !pattern.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "the " + what + " " + Refusal.quoted(String.valueOf(value)) + " does not match " + pattern);
        }
        return value;
    }

    /** The one with this id. */
    public static RendererInfo find(List<RendererInfo> all, String id) {
        for (RendererInfo renderer : all) {
            if (renderer.id.equals(id)) {
                return renderer;
            }
        }
        throw new Refusal(
                Refusal.UNKNOWN_RENDERER,
                "There is no renderer " + Refusal.quoted(id) + ". The renderers are: "
                        + all.stream().map(RendererInfo::id).collect(Collectors.joining(", ")) + ".");
    }

    /** The media type as a Content-Type header, in which text names its encoding. */
    public String contentType() {
        boolean text = mediaType.startsWith("text/") || mediaType.endsWith("xml") || mediaType.endsWith("tex");
        return text ? mediaType + ";charset=UTF-8" : mediaType;
    }

    /** Refuses a kind of document that this renderer does not print. */
    public void requireKind(String kind) {
        if (!kinds.contains(kind)) {
            throw new Refusal(
                    Renderers.UNSUPPORTED_KIND,
                    "The renderer " + id + " does not print " + kind + " documents. It prints: "
                            + String.join(", ", kinds) + ".");
        }
    }

    void requireSupported(Document document) {
        requireKind(document.kind());
        String version = document.schemaVersion();
        if (!majorVersions.contains(Integer.parseInt(version, 0, version.indexOf('.'), 10))) {
            throw new Refusal(
                    Refusal.UNSUPPORTED_VERSION,
                    "The renderer " + id + " does not read documents of version " + version + ". Its major versions: "
                            + majorVersions + ".");
        }
    }
}
