package org.stepgrad.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Renderer;
import org.stepgrad.spi.TextRenderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;

class RendererContractTest {
    /** Breaks every rule once. */
    static final class BadRenderer implements TextRenderer {
        private final AtomicInteger calls = new AtomicInteger();

        @Override
        public String id() {
            return "Bad Renderer";
        }

        @Override
        public String mediaType() {
            return "image/svg+xml";
        }

        @Override
        public List<Option> options() {
            return List.of(Option.PRECISION);
        }

        @Override
        public String text(Document document, Options options) {
            if (options.integer(Option.PRECISION) == 1) {
                return "";
            }
            StringBuilder page = new StringBuilder("<svg>Gradients, rendering " + calls.incrementAndGet());
            for (Quantity quantity : ((Computation) document).quantities()) {
                page.append(quantity.id())
                        .append(" = ")
                        .append((int) quantity.value().get(0))
                        .append(" ".repeat(200 * quantity.value().size()));
            }
            for (Step step : ((Computation) document).steps()) {
                if (step instanceof Step.Forward forward
                        && forward.formula() instanceof Formula.Application application) {
                    page.append(application.operator().id());
                }
            }
            return page.append("</svg>").toString();
        }
    }

    static Stream<Method> checks() {
        return Arrays.stream(RendererContract.class.getMethods())
                .filter(method -> method.isAnnotationPresent(Test.class));
    }

    @ParameterizedTest
    @MethodSource("checks")
    void aBadRendererFailsEachCheck(Method check) {
        Renderer bad = new BadRenderer();
        RendererContract contract = new RendererContract() {
            @Override
            protected Renderer renderer() {
                return bad;
            }
        };

        assertThatThrownBy(() -> check.invoke(contract))
                .isInstanceOf(InvocationTargetException.class)
                .cause()
                .isInstanceOf(AssertionError.class);
    }
}
