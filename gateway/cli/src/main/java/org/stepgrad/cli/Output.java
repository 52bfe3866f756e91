package org.stepgrad.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.document.Document;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that say how a document is printed. Each renderer's own are added from what it declares. */
final class Output {
    private static final String DOCUMENT = "json";

    @Option(
            names = "--as",
            paramLabel = "RENDERER",
            description = "One of the renderers below (default: text), or json for the document itself.")
    String renderer = "text";

    @Option(names = "--option", paramLabel = "NAME=VALUE", description = "Sets a renderer's option, like --NAME=VALUE.")
    Map<String, String> options = new LinkedHashMap<>();

    /** If the command has this mixin, gives it every renderer's options and lists the renderers in its help. */
    static void declareOptions(CommandLine command, List<RendererInfo> renderers) {
        CommandSpec spec = command.getCommandSpec();
        spec.mixins().values().stream()
                .map(CommandSpec::userObject)
                .filter(Output.class::isInstance)
                .findFirst()
                .ifPresent(output -> ((Output) output).declare(spec, renderers));
    }

    private void declare(CommandSpec spec, List<RendererInfo> renderers) {
        List<String> help = new ArrayList<>();
        Map<RendererInfo.OptionInfo, List<String>> takers = new LinkedHashMap<>();
        declare(spec, "notation", false);
        for (RendererInfo info : renderers) {
            help.add("  %-9s %s (%s)".formatted(info.id(), info.title(), String.join(", ", info.kinds())));
            info.options()
                    .forEach(option -> takers.computeIfAbsent(option, key -> new ArrayList<>())
                            .add(info.id()));
        }
        help.addAll(List.of("", "Their options:"));
        takers.forEach((option, ids) -> {
            declare(spec, option.name(), option.type() == org.stepgrad.spi.Option.Type.FLAG);
            help.add("  %-30s for %s".formatted("--" + option.name() + "=" + values(option), String.join(", ", ids)));
            help.add("      " + option.description()
                    + (option.defaultValue().isEmpty() ? "" : " (default: " + option.defaultValue() + ")"));
        });
        spec.usageMessage()
                .width(120)
                .footerHeading("%nRenderers:%n")
                .footer(help.stream().map(line -> line.replace("%", "%%")).toArray(String[]::new));
    }

    private void declare(CommandSpec spec, String name, boolean flag) {
        if (spec.findOption("--" + name) == null) {
            spec.addOption(OptionSpec.builder("--" + name)
                    .type(flag ? Boolean.class : String.class)
                    .arity(flag ? "0..1" : "1")
                    .fallbackValue("true")
                    .hidden(true)
                    .hasInitialValue(false)
                    .setter(new CommandLine.Model.ISetter() {
                        @Override
                        public <T> T set(T value) {
                            if (value != null) {
                                options.put(name, value.toString());
                            }
                            return value;
                        }
                    })
                    .build());
        }
    }

    private static String values(RendererInfo.OptionInfo option) {
        return switch (option.type()) {
            case FLAG, CHOICE -> String.join("|", option.choices());
            case INTEGER -> option.minimum() + ".." + option.maximum();
            case TEXT -> "TEXT";
        };
    }

    void print(Document document, Session session) throws IOException {
        Renderers renderers = session.renderers();
        if (renderer.equals(DOCUMENT)
                && renderers.list().stream().noneMatch(info -> info.id().equals(DOCUMENT))) {
            session.out().write(DocumentJson.write(document));
        } else {
            session.out().write(renderers.render(renderer, document, options).bytes());
        }
    }
}
