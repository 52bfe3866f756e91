package org.stepgrad.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.training.Training;

/** A document as it is written. The fields that say how to read the others come first, so that one pass reads it back. */
record Headed(
        String schemaVersion,
        String kind,
        Collection<Operator> operators,

        @JsonUnwrapped @JsonIgnoreProperties("schemaVersion")
        Document rest) {

    static Headed of(Document document) {
        Map<String, Operator> used = new LinkedHashMap<>();
        if (document instanceof Training training) {
            training.frames()
                    .forEach(frame -> frame.operations().forEach(operation -> collect(operation.formula(), used)));
        } else {
            ((Computation) document).steps().forEach(step -> collect(step, used));
        }
        return new Headed(document.schemaVersion(), document.kind(), used.values(), document);
    }

    private static void collect(Step step, Map<String, Operator> used) {
        List<Step.NamedPart> parts = List.of();
        if (step instanceof Step.Forward forward) {
            collect(forward.formula(), used);
        } else if (step instanceof Step.Backward backward) {
            collect(backward.local(), used);
            collect(backward.rule(), used);
            parts = backward.parts();
        } else if (step instanceof Step.Update update) {
            collect(update.formula(), used);
            parts = update.parts();
        }
        parts.forEach(part -> collect(part.formula(), used));
    }

    private static void collect(@Nullable Formula formula, Map<String, Operator> used) {
        if (formula instanceof Formula.Application application) {
            used.putIfAbsent(application.operator().id(), application.operator());
            application.arguments().forEach(argument -> collect(argument, used));
        }
    }
}
