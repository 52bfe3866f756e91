package org.stepgrad.json;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.training.Training;

/**
 * One kind of document. Its records are mapped field for field, and its schema is the resource {@code NAME.schema.json}
 * in this package.
 *
 * @param version the version that this release writes
 * @param validation refuses a document that contradicts itself, and counts what printing it would take
 */
record DocumentKind<D extends Document>(
        String name, Class<D> type, String version, BiConsumer<D, PrintBudget> validation) {
    static final List<DocumentKind<?>> ALL = List.of(
            new DocumentKind<>(Computation.KIND, Computation.class, Computation.VERSION, ComputationValidation::check),
            new DocumentKind<>(Training.KIND, Training.class, Training.VERSION, TrainingValidation::check));

    static Optional<DocumentKind<?>> named(String name) {
        return ALL.stream().filter(kind -> kind.name.equals(name)).findFirst();
    }

    static String names() {
        return ALL.stream().map(DocumentKind::name).collect(Collectors.joining(", "));
    }
}
