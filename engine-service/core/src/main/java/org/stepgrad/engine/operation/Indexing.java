package org.stepgrad.engine.operation;

import java.util.List;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.notation.NumberFormatter;

/** Reading and writing through subscripts. Indices get no gradient. */
final class Indexing {
    private static final Operator ONE_HOT = oneHot("one_hot", "one_hot($0)")
            .numpyCall("one_hot($0, $classes)", "one_hot(labels, classes) = np.eye(classes)[np.int64(labels)]")
            .operator();
    private static final Operator ONE_HOT_ALONG = oneHot("one_hot_along", "one_hot($0, axis=$axis)")
            .numpy("np.moveaxis(np.eye($classes)[np.int64($0)], -1, $axis)")
            .operator();

    static final List<Definition> ALL = List.of(
            new Definition("index(x, at)", "Select", call -> {
                        Term x = call.tensor("x");
                        Index index = call.index("at", x.shape());
                        return Operation.of(
                                index.pick(x),
                                (site, occurrence) -> occurrence == 0 ? index.scatter(site.incoming()) : null);
                    })
                    .typedOnly("x[i], x[1:, 0], x[..., None], x[[0, 2]], x[range(N), y]")
                    .withExample("x[1]", "x=[3, -1, 2]"),
            new Definition("assign(x, at, value)", "Assign", Indexing::assign)
                    .typedOnly("x[i] = value")
                    .withExample("x[1] = v", "x=[3, -1, 2], v=5"),
            new Definition("one_hot(labels, classes)", "One-hot", call -> {
                        Term labels = call.tensor("labels");
                        return Operation.withoutGradient(oneHot(
                                labels,
                                labels.shape().followedBy(Reshaping.checkedShape(call.integer("classes"))),
                                labels.rank()));
                    })
                    .withExample("one_hot(t, 3)", "t=[2, 0]"));

    private Indexing() {}

    private static Written oneHot(String id, String call) {
        return Written.call(id, call)
                .defined(
                        "one_hot(t)[k] is 1 for k = t, else 0",
                        "one_hot(t)[k] is 1 for k == t, else 0",
                        "\\operatorname{one\\_hot}(t)_k = [k = t]");
    }

    private static Operation assign(Arguments call) {
        Term x = call.tensor("x");
        Index index = call.index("at", x.shape());
        Term value = call.tensor("value");
        return Operation.of(index.replace(x, value), (site, occurrence) -> {
            if (occurrence == 0) {
                return index.replace(site.incoming(), Term.ZERO);
            }
            return value instanceof Term.Operand operand && operand.occurrence() == occurrence
                    ? Reducer.sumTo(value.shape(), index.pick(site.incoming()))
                    : null;
        });
    }

    /** Labels as rows of 0 and 1 along one axis of a shape. */
    static Term oneHot(Term labels, Shape shape, int axis) {
        Lanes lanes = Lanes.along(shape, axis);
        int classes = shape.length(axis);
        return Term.apply(
                        axis == shape.rank() - 1 ? ONE_HOT : ONE_HOT_ALONG,
                        shape,
                        values -> {
                            double[] rows = shape.newElements();
                            for (int row = 0; row < values[0].size(); row++) {
                                rows[row * classes + checkedLabel(values[0].get(row), classes)] = 1;
                            }
                            return lanes.restored(rows);
                        },
                        labels)
                .with("classes", classes)
                .with("axis", axis);
    }

    static int checkedLabel(double label, int classes) {
        if (label != (int) label || label < 0 || label >= classes) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The label " + NumberFormatter.EXACT.text(label) + " is not a class: with " + classes
                            + " classes, labels are whole numbers from 0 to " + (classes - 1) + ".");
        }
        return (int) label;
    }
}
