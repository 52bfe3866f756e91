package org.stepgrad.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.spi.Refusal;

class ReplayTest {
    private static final Engine ENGINE = new Engine(Limits.DEFAULT);
    private static final String LESSON = "p = a*b\nq = p + a\nr = p*q\nL = r**2";

    private static Replay replay(String expression, String inputs, Object order) {
        return Replayer.replay(ENGINE, new ReplayRequest(expression, inputs, order, null, null));
    }

    @Test
    void theRecordedOrdersGiveTheRecordedGradients() throws IOException {
        ObjectMapper json = new ObjectMapper();
        try (InputStream lines = getClass().getResourceAsStream("/cases/replays.jsonl")) {
            List<JsonNode> cases =
                    json.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
            assertThat(cases).isNotEmpty().allSatisfy(each -> {
                Replay replay = Replayer.replay(ENGINE, json.convertValue(each.get("request"), ReplayRequest.class));
                JsonNode expected = each.get("replay");
                assertThat(replay.tooEarly()).isEqualTo(json.convertValue(expected.get("tooEarly"), List.class));
                for (String name : List.of("a", "b")) {
                    assertThat(replay.gradients().get(name).get(0))
                            .isEqualTo(expected.get("gradients").get(name).asDouble());
                    assertThat(replay.correctGradients().get(name).get(0))
                            .isEqualTo(
                                    expected.get("correctGradients").get(name).asDouble());
                }
            });
        }
    }

    @Test
    void exactlyTheValidOrdersGiveTheRightGradient() {
        List<String> right = new ArrayList<>();
        List<String> names = List.of("h", "u", "v", "L");
        for (int code = 0; code < 256; code++) {
            List<String> order = IntStream.of(code, code / 4, code / 16, code / 64)
                    .mapToObj(digit -> names.get(digit % 4))
                    .distinct()
                    .toList();
            Replay replay = replay("h = 2*x\nu = h**2\nv = h + 1\nL = u*v", "x=3", order);
            // L = 8x³ + 4x², whose slope at 3 is 240.
            boolean correct = replay.gradients().get("x").get(0) == 240;

            assertThat(replay.tooEarly().isEmpty() && replay.remaining().isEmpty())
                    .as("%s", order)
                    .isEqualTo(correct);
            if (correct) {
                right.add(String.join("", order));
            }
        }
        assertThat(right).containsExactlyInAnyOrder("Luvh", "Lvuh");
    }

    @Test
    void anEarlyNodePushesWhatItHolds() {
        Replay replay = replay(LESSON, "a=2, b=3", List.of("L", "r", "p"));
        Replay.Push push = replay.pushes().get(2);

        assertThat(push.adjoint().get(0)).isEqualTo(96 * 8);
        assertThat(push.waitingFor()).containsExactly("q");
        assertThat(push.sent())
                .extracting(sent -> sent.target() + " " + sent.contribution().get(0))
                .containsExactly("a 2304.0", "b 1536.0");
        assertThat(replay.remaining()).containsExactly("q");
    }

    @Test
    void tensorsThatReceiveNothingHoldZerosOfTheirShape() {
        Replay replay = replay("y = W @ x\nL = sum(y)", "W=[[1, 2], [3, 4], [5, 6]], x=[1, 1]", List.of());

        assertThat(replay.gradients().get("W").shapeText()).isEqualTo("(3, 2)");
        assertThat(replay.gradients().get("x").get(1)).isZero();
        assertThat(replay.correctGradients().get("x").get(1)).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "L r q p",
                "L, r, q, p",
                "L → r → q → p",
                "L->r->q->p",
                "['L', 'r', 'q', 'p']",
                " L;\u00a0r;\nq; p "
            })
    void anOrderIsReadAsPeopleTypeIt(String order) {
        assertThat(replay(LESSON, "a=2, b=3", order).pushes())
                .extracting(Replay.Push::node)
                .containsExactly("L", "r", "q", "p");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            L r r  | names r twice
            L z    | 'z', which is not in the graph
            L a    | a, which is given and not computed
            """)
    void aMalformedOrderIsRefusedByItsCause(String order, String cause) {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> replay(LESSON, "a=2, b=3", order))
                .withMessageContaining(cause);
    }

    @Test
    void anOrderHoldsNamesAlone() {
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> replay(LESSON, "a=2, b=3", Arrays.asList("L", null)))
                .withMessageContaining("list of names");
    }
}
