package org.stepgrad.engine.training;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Training;

/** A train request that has been read and found within the limits. Nothing is evaluated until it runs. */
public final class TrainingRun {
    /** Hears of each step that has been evaluated. */
    @FunctionalInterface
    public interface Progress {
        void reached(long step, double loss);
    }

    private static final int LONGEST_TITLE = 200;
    private static final int MOST_NOTES = 10;

    private final TrainRequest request;
    private final Limits limits;
    private final long seed;
    private final Schedule schedule;
    private final UpdateRule rule;
    private final Data data;
    private final Parameters parameters;
    private final @Nullable Minibatches batches;
    private final List<Program> programs;
    private final Demand demand;

    public TrainingRun(TrainRequest request, Limits limits) {
        this.request = request;
        this.limits = limits;
        this.seed = Objects.requireNonNullElse(request.randomSeed(), 0L);
        this.schedule = Schedule.of(request, limits.training());
        this.rule = UpdateRule.of(request.optimizer());
        this.data = new Data(request, limits);
        this.parameters = new Parameters(request.parameters(), limits);
        this.batches = Minibatches.of(request, data, seed);
        this.programs = batches == null
                ? List.of(compile(0))
                : Arrays.stream(batches.sizes()).mapToObj(this::compile).toList();
        this.demand = Demand.of(programs, batches, schedule, Boolean.TRUE.equals(request.values()), limits);
    }

    private Program compile(int batchSize) {
        Map<String, Given> given = new LinkedHashMap<>(data.inputs());
        if (batches != null) {
            batches.inputs()
                    .forEach((name, whole) ->
                            given.put(name, Program.placeholder(whole.shape().with(0, batchSize))));
        }
        Set<String> inputs = given.keySet().stream().map(Names::key).collect(Collectors.toSet());
        parameters.declared().forEach((name, value) -> {
            if (inputs.contains(Names.key(name))) {
                throw new Refusal(Refusal.INVALID_INPUT, name + " is both an input and a parameter. Keep one of them.");
            }
            given.put(name, value);
        });
        Program program = Program.compile(
                request.expression(), given, parameters.declared().keySet(), limits);
        program.requireLoss();
        data.requireScoresForLabels(program);
        if (program.parameters().isEmpty()) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "No gradient of " + program.graph().output().id()
                            + " reaches a parameter, so there is nothing to train.");
        }
        return program;
    }

    /** Whether the run takes a fraction of a second and a few megabytes, so that many may run at once. */
    public boolean isSmall() {
        return demand.isSmall();
    }

    /**
     * Trains, and returns the captured steps. A run that diverges returns those before it did.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public Training run(Progress progress) {
        Recording recording = new Recording(limits.training(), Boolean.TRUE.equals(request.values()), schedule.count());
        Trainer trainer = new Trainer(programs, parameters, rule, batches, seed);
        Training.Divergence divergence = advance(trainer, schedule.last(), (step, loss) -> {
            if (schedule.captures(step)) {
                recording.capture(step, trainer.program(), trainer);
            }
            progress.reached(step, loss);
        });
        return new Training(
                Training.VERSION,
                title(request.title()),
                recording.isRaw(),
                new Training.Run(
                        rule.name(),
                        rule.settings(),
                        schedule.last(),
                        seed,
                        batches == null ? null : batches.plan(),
                        divergence == null ? trainer.loss() : null),
                data.credits(),
                data.names(),
                recording.frames(),
                recording.dropped(),
                divergence,
                notes());
    }

    /** Trains up to a step, and returns the request that explains that step's two passes. */
    public ExplainRequest explainRequestAt(long step) {
        if (step < 0 || step > schedule.last()) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "The run has the steps from 0 to " + schedule.last() + ".");
        }
        Trainer trainer = new Trainer(programs, parameters, rule, batches, seed);
        Training.Divergence divergence = advance(trainer, step, (reached, loss) -> {});
        if (divergence != null && divergence.step() < step) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, divergence.text());
        }
        Program program = trainer.program();
        Map<String, NdArray> values = new LinkedHashMap<>();
        Map<String, Given> inputs = new LinkedHashMap<>();
        for (String name : program.givenNames()) {
            values.put(name, trainer.value(program.input(name)));
            inputs.put(name, new Given(trainer.value(program.input(name))));
        }
        List<String> wrt = program.parameters().stream().map(Node::id).toList();
        // What could not be explained is refused here, before its numbers are sent anywhere.
        new Engine(limits).prepare(new ExplainRequest(request.expression(), inputs, null, wrt, null, null, null));
        return new ExplainRequest(request.expression(), values, null, wrt, null, null, null);
    }

    private Training.@Nullable Divergence advance(Trainer trainer, long last, Progress progress) {
        for (long step = 0; ; step++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The run was stopped at step " + step);
            }
            Training.Divergence divergence = trainer.evaluate(step, schedule.captures(step));
            if (divergence != null) {
                return divergence;
            }
            progress.reached(step, trainer.loss());
            if (step == last) {
                return null;
            }
            trainer.update();
        }
    }

    /** A user's title as one short line; null if it is blank. */
    public static @Nullable String title(@Nullable String written) {
        String line = written == null
                ? ""
                : written.replaceAll("[\\p{Cc}\\p{Cs}\\p{Z}]+", " ").strip();
        return line.isEmpty()
                ? null
                : line.substring(
                        0, line.offsetByCodePoints(0, Math.min(LONGEST_TITLE, line.codePointCount(0, line.length()))));
    }

    private List<String> notes() {
        Program program = programs.get(0);
        Stream<String> untrained = parameters.declared().keySet().stream()
                .filter(name -> !program.isTrained(program.input(name)))
                .map(name -> "No gradient reaches the parameter " + name + ", so it never changes.");
        Stream<String> crossed = program.graph().operations().stream()
                .filter(node -> node.definition().broadcasts() && Program.meetsEveryOther(node))
                .map(node -> node.id() + " broadcasts a column against a vector, so every element meets every other. "
                        + "To pair them one to one, give both the same shape.");
        return Stream.concat(crossed, untrained).limit(MOST_NOTES).toList();
    }
}
