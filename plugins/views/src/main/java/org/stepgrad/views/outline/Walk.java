package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Step;

/** Goes through a document's steps in order, opens the sections, and puts each note under its step. */
final class Walk {
    private static final int WHOLE_COMPUTATION = -1;
    private static final Set<String> NOTES_ON_VALUES = Set.of("kink", "non_finite");

    private static final Caption FORWARD = Caption.of("FORWARD PASS");
    private static final Caption BACKWARD = Caption.of("BACKWARD PASS");
    private static final Caption CHECK = Caption.of("GRADIENT CHECK");
    private static final Caption DESCENT = Caption.of("GRADIENT DESCENT STEP");

    private final Computation document;
    private final Typesetter typesetter;
    private final Consumer<Entry> printer;
    private final ForwardPass forward;
    private final BackwardPass backward;
    private final Epilogue epilogue;
    private final Map<Integer, List<String>> notes = new HashMap<>();
    private @Nullable PathSum paths;
    private boolean gradientsDue;
    private Caption section = Caption.NONE;
    private int number;

    Walk(Computation document, Typesetter typesetter, Consumer<Entry> printer) {
        this.document = document;
        this.typesetter = typesetter;
        this.printer = printer;
        this.forward = new ForwardPass(document, typesetter);
        this.backward = new BackwardPass(document, typesetter, forward);
        this.epilogue = new Epilogue(typesetter);
    }

    void run(String pathsInput) {
        if (!pathsInput.isEmpty() && document.mode() != Mode.FORWARD) {
            paths = new PathSum(document, typesetter, pathsInput);
        }
        for (Note note : document.notes()) {
            if (typesetter.numbers() || !NOTES_ON_VALUES.contains(note.code())) {
                notes.computeIfAbsent(note.step() == null ? WHOLE_COMPUTATION : note.step(), step -> new ArrayList<>())
                        .add(note.text());
            }
        }
        open(FORWARD);
        Entry inputs = forward.inputs();
        addNotes(notes.remove(WHOLE_COMPUTATION), inputs);
        if (!inputs.lines().isEmpty()) {
            printer.accept(inputs);
        }
        for (int index = 0; index < document.steps().size(); ) {
            int count = isConcludedAccumulation(index) ? 2 : 1;
            Entry entry = entryFor(index, count == 2);
            if (entry != null) {
                for (int step = index; step < index + count && !notes.isEmpty(); step++) {
                    addNotes(notes.get(step), entry);
                }
                printer.accept(entry.showing(index, count));
            }
            index += count;
        }
        closeBackwardPass();
    }

    /** A sum of contributions and the adjoint that it gives are shown as one. */
    private boolean isConcludedAccumulation(int index) {
        List<Step> steps = document.steps();
        return steps.get(index) instanceof Step.Accumulate sum
                && index + 1 < steps.size()
                && steps.get(index + 1) instanceof Step.Adjoint next
                && next.quantity().equals(sum.quantity());
    }

    /** Prints what must come before a step, and returns its own entry. A step that is all numbers has none without them. */
    private @Nullable Entry entryFor(int index, boolean concluded) {
        Step step = document.steps().get(index);
        if (step instanceof Step.Forward operation) {
            return forward.operation(operation, ++number);
        } else if (step instanceof Step.Backward contribution) {
            if (backward.startsOperation(contribution)) {
                printer.accept(backward.incoming(contribution, ++number));
            }
            return backward.contribution(contribution, index);
        } else if (step instanceof Step.Adjoint adjoint) {
            return backward.adjoint(adjoint);
        } else if (step instanceof Step.Accumulate accumulation) {
            return backward.accumulation(accumulation, index, concluded);
        } else if (step instanceof Step.Output output) {
            return forward.output(output);
        } else if (step instanceof Step.Seed seed) {
            open(BACKWARD);
            gradientsDue = true;
            return backward.seed(seed);
        } else if (step instanceof Step.Update update) {
            open(DESCENT);
            return epilogue.update(update);
        } else if (!typesetter.numbers() && (step instanceof Step.Check || step instanceof Step.UpdatedOutput)) {
            return null;
        } else if (step instanceof Step.Check check) {
            open(CHECK);
            return epilogue.check(check);
        } else if (step instanceof Step.UpdatedOutput output) {
            open(DESCENT);
            return epilogue.updatedOutput(output);
        }
        return new Entry(Entry.Kind.UNKNOWN, Caption.of(step.title()));
    }

    private void open(Caption title) {
        if (!title.equals(section)) {
            closeBackwardPass();
            section = title;
            printer.accept(new Entry(Entry.Kind.SECTION, title));
        }
    }

    private void closeBackwardPass() {
        if (gradientsDue) {
            gradientsDue = false;
            printer.accept(backward.gradients());
            if (paths != null) {
                paths.entries().forEach(printer);
            }
        }
    }

    private static void addNotes(@Nullable List<String> texts, Entry entry) {
        if (texts != null) {
            texts.forEach(text -> entry.line(Line.NOTE).remark(text));
        }
    }
}
