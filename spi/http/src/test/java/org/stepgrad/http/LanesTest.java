package org.stepgrad.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.subscription.Cancellable;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.Refusal;

class LanesTest {
    private static final Vertx VERTX = Vertx.vertx();

    private final Lanes lanes = new Lanes(VERTX, new SmallRyeConfigBuilder().build(), new SimpleMeterRegistry());

    @AfterAll
    static void close() {
        VERTX.close();
    }

    private <T> CompletableFuture<T> start(Lane lane, Callable<T> work) {
        return lanes.run(lane, work).subscribeAsCompletionStage();
    }

    @Test
    void aFullLaneRefusesWorkWhileAnotherLaneServes() {
        Lane narrow = new Lane("narrow", 1, 1);
        CompletableFuture<String> gate = new CompletableFuture<>();
        List<CompletableFuture<String>> accepted = List.of(start(narrow, gate::get), start(narrow, gate::get));

        assertThatThrownBy(start(narrow, () -> "third")::join)
                .cause()
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(Problem.of(refusal).status()).isEqualTo(503));
        assertThat(start(Lane.SHORT, () -> "other").join()).isEqualTo("other");
        gate.complete("done");
        assertThat(accepted).extracting(CompletableFuture::join).containsOnly("done");
        assertThat(start(narrow, () -> "later").join()).isEqualTo("later");
    }

    @Test
    void workWhoseClientHasGoneIsInterruptedAndTheNextJobIsNot() {
        Lane single = new Lane("single", 1, 1);
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        Cancellable client = lanes.run(single, () -> {
                    started.complete(true);
                    while (!Thread.currentThread().isInterrupted()) {
                        Thread.onSpinWait();
                    }
                    return "stopped";
                })
                .subscribe()
                .with(result -> {});
        started.join();

        client.cancel();

        assertThat(start(single, () -> Thread.currentThread().isInterrupted()).join())
                .isFalse();
    }
}
