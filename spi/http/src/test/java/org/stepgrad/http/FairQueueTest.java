package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An item's first letter is its requester. */
class FairQueueTest {
    private final FairQueue<String> queue = new FairQueue<>(4);

    private List<String> turnedAwayBy(String... items) {
        return Stream.of(items)
                .map(item -> queue.add(item.charAt(0), item))
                .filter(Objects::nonNull)
                .toList();
    }

    private List<String> served() {
        return Stream.generate(queue::poll).takeWhile(Objects::nonNull).toList();
    }

    @Test
    void aLoneRequesterMayUseTheWholeQueue() {
        assertThat(turnedAwayBy("a1", "a2", "a3", "a4", "a5")).containsExactly("a5");
        assertThat(served()).containsExactly("a1", "a2", "a3", "a4");
    }

    @Test
    void whoeverFilledTheQueueMakesRoomAndTakesTurns() {
        assertThat(turnedAwayBy("a1", "a2", "a3", "a4", "b1", "b2", "b3")).containsExactly("a4", "a3", "b3");
        assertThat(served()).containsExactly("a1", "b1", "a2", "b2");
    }

    @Test
    void aRequestersOnlyItemIsNeverTurnedOut() {
        assertThat(turnedAwayBy("a1", "b1", "c1", "d1", "e1")).containsExactly("e1");
    }

    @Test
    void aWithdrawnItemFreesItsPlace() {
        turnedAwayBy("a1", "b1", "b2", "b3");
        queue.remove('a', "a1");

        assertThat(turnedAwayBy("b4")).isEmpty();
        assertThat(served()).containsExactly("b1", "b2", "b3", "b4");
    }
}
