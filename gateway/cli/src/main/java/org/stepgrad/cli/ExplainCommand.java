package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.json.Json;
import org.stepgrad.spi.document.Mode;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The {@code stepgrad explain} command. */
@Command(
        name = "explain",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = {"Explains an expression.", "Example: stepgrad explain '(x*x)*y + (y+2)' x=3 y=4"})
@SuppressWarnings("NullAway.Init")
final class ExplainCommand implements Callable<Integer> {
    private static final Pattern NAMES_AN_INPUT = Pattern.compile("[^\\s=:]+\\s*[=:].*", Pattern.DOTALL);
    private static final Pattern MISSPELT_OPTION = Pattern.compile("--[a-z][a-z-]+(=.*)?");
    private static final Pattern OPERATOR = Pattern.compile("[-+*/@^]+");

    @ParentCommand
    Stepgrad stepgrad;

    @Spec
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "EXPRESSION",
            description = "An expression or a program, or - to read it from standard input.")
    String expression;

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "The inputs: x=3 'W=[[1, 2], [3, 4]]'")
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--inputs",
            paramLabel = "FILE",
            description = "Reads the inputs from a UTF-8 file, as text or JSON.")
    @Nullable
    String inputsFile;

    @Option(names = "--mode", paramLabel = "MODE", description = "forward_backward (default) or forward.")
    @Nullable
    Mode mode;

    @Option(
            names = "--wrt",
            paramLabel = "NAME",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            description = "The inputs to differentiate (default: all).")
    @Nullable
    List<String> wrt;

    @Option(names = "--seed", paramLabel = "VALUE", description = "The output's incoming adjoint.")
    @Nullable
    String seed;

    @Option(names = "--learning-rate", paramLabel = "RATE", description = "Ends with one step of gradient descent.")
    @Nullable
    Double learningRate;

    @Option(names = "--check", description = "Puts central differences beside each gradient.")
    boolean check;

    @Mixin
    Output output;

    @Override
    public Integer call() throws IOException {
        refuseStrayArguments();
        Session session = stepgrad.session();
        String program = expression.equals("-") ? text(session, expression) : expression;
        String values = joined(inputsFile == null ? "" : text(session, inputsFile));
        session.sources()
                .putAll(Map.of("expression", program, "inputs", values, "seed", Objects.requireNonNullElse(seed, "")));
        output.print(
                session.engine().explain(new ExplainRequest(program, values, mode, wrt, seed, learningRate, check)),
                session);
        return 0;
    }

    /** So that -x*y can be an expression, the parser takes every unknown option for a parameter. */
    private void refuseStrayArguments() {
        CommandLine command = spec.commandLine();
        Stream.concat(Stream.of(expression), inputs.stream())
                .filter(MISSPELT_OPTION.asMatchPredicate())
                .findFirst()
                .ifPresent(option -> {
                    throw new CommandLine.UnmatchedArgumentException(command, List.of(option));
                });
        if (inputs.contains("-o")) {
            throw new ParameterException(command, "There is no -o. The rendering is printed, so save it with > FILE.");
        }
        if (!inputs.isEmpty() && OPERATOR.matcher(inputs.get(0)).matches()) {
            throw new ParameterException(command, "The shell has split the expression. Put it in quotes: 'x + y'");
        }
    }

    private static String text(Session session, String file) throws IOException {
        return new String(session.read(file, Json.LONGEST_REQUEST), UTF_8);
    }

    /** One input to a line. The shell splits an unquoted {@code x=[1, 2]} at its spaces, and those pieces stay together. */
    private String joined(String start) {
        StringBuilder text = new StringBuilder(start);
        for (String piece : inputs) {
            text.append(text.isEmpty() ? "" : NAMES_AN_INPUT.matcher(piece).matches() ? "\n" : " ")
                    .append(piece);
        }
        return text.toString();
    }
}
