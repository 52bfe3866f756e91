package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    private final Computation document;
    private final Typesetter typesetter;
    private final Consumer<Entry> printer;
    private final ForwardPass forward;
    private final BackwardPass backward;
    private final Epilogue epilogue;
    private final Map<Integer, List<Line>> notes = new HashMap<>();
    private @Nullable PathSum paths;
    private boolean gradientsDue;
    private String section = "";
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
                        .add(Line.prose(Line.NOTE, note.text()));
            }
        }
        open("FORWARD PASS");
        Entry inputs = forward.inputs(Objects.requireNonNullElse(notes.remove(WHOLE_COMPUTATION), List.of()));
        if (!inputs.lines().isEmpty()) {
            print(inputs);
        }
        for (int index = 0; index < document.steps().size(); ) {
            index += show(index);
        }
        closeBackwardPass();
    }

    /** Returns how many steps were shown. */
    private int show(int index) {
        Step step = document.steps().get(index);
        if (step instanceof Step.Forward operation) {
            print(forward.operation(operation, index, ++number));
        } else if (step instanceof Step.Backward contribution) {
            if (backward.startsOperation(contribution)) {
                print(backward.incoming(contribution, ++number));
            }
            print(backward.contribution(contribution, index));
        } else if (step instanceof Step.Adjoint adjoint) {
            print(backward.adjoint(adjoint, index));
        } else if (step instanceof Step.Accumulate accumulation) {
            Entry entry = backward.accumulation(accumulation, index);
            print(entry);
            return entry.steps().size();
        } else if (step instanceof Step.Output output) {
            print(forward.output(output, index));
        } else if (step instanceof Step.Seed seed) {
            open("BACKWARD PASS");
            gradientsDue = true;
            print(backward.seed(seed, index));
        } else if (step instanceof Step.Check check) {
            if (typesetter.numbers()) {
                open("GRADIENT CHECK");
                print(epilogue.check(check, index));
            }
        } else if (step instanceof Step.Update update) {
            open("GRADIENT DESCENT STEP");
            print(epilogue.update(update, index));
        } else if (step instanceof Step.UpdatedOutput output) {
            if (typesetter.numbers()) {
                open("GRADIENT DESCENT STEP");
                print(epilogue.updatedOutput(output, index));
            }
        } else {
            print(new Entry(Entry.Kind.UNKNOWN, Caption.of(step.title()), List.of(index), List.of()));
        }
        return 1;
    }

    private void open(String title) {
        if (!title.equals(section)) {
            closeBackwardPass();
            section = title;
            printer.accept(Entry.section(title));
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

    private void print(Entry entry) {
        if (notes.isEmpty()) {
            printer.accept(entry);
            return;
        }
        List<Line> lines = new ArrayList<>(entry.lines());
        for (Integer step : entry.steps()) {
            lines.addAll(notes.getOrDefault(step, List.of()));
        }
        printer.accept(new Entry(entry.kind(), entry.heading(), entry.steps(), lines));
    }
}
