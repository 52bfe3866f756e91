package org.stepgrad.engine.compile;

import java.util.Locale;
import java.util.Set;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.spi.Refusal;

/** Catches the two ways in which courses write cross-entropy with another meaning than ours. */
final class LabelOrder {
    private static final Set<String> LABELS = Set.of("y", "t", "y_true", "target", "targets", "label", "labels");
    private static final Set<String> PREDICTIONS = Set.of("ŷ", "y_hat", "yhat", "y_pred", "pred", "prediction");

    private LabelOrder() {}

    static void check(Source source, Value first, Value second, Placed call) {
        Node logits = original(first.node());
        Node labels = original(second.node());
        String given = source.text(first);
        String other = source.text(second);
        if (logits.is("softmax")) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    first,
                    "cross_entropy applies softmax itself, and " + source.quoted(first)
                            + " is a softmax's result already. Pass the logits from before the softmax, or write the loss of probabilities p as -sum(y * log(p)).");
        }
        boolean named = LABELS.contains(given.toLowerCase(Locale.ROOT))
                && PREDICTIONS.contains(Names.key(other).toLowerCase(Locale.ROOT));
        boolean sameShape = logits.shape().equals(labels.shape());
        if (named
                || logits.shape().rank() < labels.shape().rank()
                || (sameShape && looksLikeLabels(logits) && !looksLikeLabels(labels))) {
            throw source.refusal(
                    Refusal.AMBIGUOUS,
                    call,
                    "The arguments look like (labels, predictions), but cross_entropy takes (logits, labels). For logits, write "
                            + Refusal.quoted("cross_entropy(" + other + ", " + given + ")") + "; for probabilities, "
                            + Refusal.quoted("-sum(" + given + " * log(" + other + "))") + ".");
        }
    }

    private static Node original(Node node) {
        Node original = node;
        while (original.is("identity") || original.is("transpose")) {
            original = original.operands().get(0);
        }
        return original;
    }

    private static boolean looksLikeLabels(Node node) {
        return node.isComputed()
                ? node.is("one_hot")
                : node.given().any(value -> value == 1) && !node.given().any(value -> value != 0 && value != 1);
    }
}
