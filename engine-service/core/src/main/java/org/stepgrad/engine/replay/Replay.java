package org.stepgrad.engine.replay;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Tensor;

/**
 * What an order did.
 *
 * @param tooEarly the operations that went before one of their users, in the order that they went
 * @param gradients what each differentiated input holds at the end
 * @param remaining the operations that have a gradient to pass on and have not gone
 * @param objective what the adjoints are derivatives of
 */
public record Replay(
        List<String> tooEarly,
        List<Push> pushes,
        Map<String, Tensor> gradients,
        Map<String, Tensor> correctGradients,
        List<String> remaining,
        String output,
        String objective,
        List<State> nodes) {
    /**
     * One operation's turn.
     *
     * @param adjoint what it held then
     * @param waitingFor its users that had not gone yet
     */
    public record Push(String node, Tensor adjoint, List<String> waitingFor, List<Sent> sent) {}

    /** The contribution to one operand occurrence. */
    public record Sent(int occurrence, String target, Tensor contribution) {}

    /**
     * An input or an operation after the last turn. One with no gradient has neither adjoint.
     *
     * @param formula absent for an input
     * @param operands one for each occurrence, without constants
     */
    public record State(
            String id,
            @Nullable String formula,
            List<String> operands,
            Tensor value,
            @Nullable Tensor adjoint,
            @Nullable Tensor correctAdjoint) {}
}
