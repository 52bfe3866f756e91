package org.stepgrad.gateway.lti;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.call.ExplainCalls;
import org.stepgrad.engine.call.TrainingCalls;
import org.stepgrad.engine.training.TrainRequest;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.RenderAccess;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;

/** The HTML of explanations and training reports. A class that opens one together has it computed once. */
@Singleton
final class ItemPages {
    private static final long MOST_BYTES = 24 << 20;

    private final EngineAccess engine;
    private final RenderAccess renderers;
    private final Lanes lanes;
    private final AsyncCache<String, byte[]> pages = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<String, byte[]>weigher((id, page) -> page.length)
            .expireAfterAccess(Duration.ofHours(2))
            .buildAsync();

    ItemPages(EngineAccess engine, RenderAccess renderers, Lanes lanes) {
        this.engine = engine;
        this.renderers = renderers;
        this.lanes = lanes;
    }

    Uni<byte[]> of(Item item) {
        Lane lane = item.kind() == Item.Kind.TRAINING ? Lane.LONG : Lane.LARGE;
        // One reader who leaves must not cancel the others' page, so each waits on a future of their own.
        CompletableFuture<byte[]> page = new CompletableFuture<>();
        CompletableFuture<byte[]> shared = pages.asMap().putIfAbsent(item.id(), page);
        if (shared == null) {
            lanes.run(
                            lane,
                            () -> renderers
                                    .render("html", document(item), Map.of())
                                    .bytes())
                    .subscribe()
                    .with(page::complete, failure -> {
                        // Removed first, or the cache would log each teacher's typing error.
                        pages.asMap().remove(item.id(), page);
                        page.completeExceptionally(failure);
                    });
        }
        return Uni.createFrom().completionStage(requireNonNullElse(shared, page).copy());
    }

    private Document document(Item item) {
        return switch (item.kind()) {
            case LESSON, EXPLANATION -> engine.document(ExplainCalls.EXPLAIN, item.contentAs(ExplainRequest.class));
            case TRAINING -> engine.document(TrainingCalls.TRAIN, item.contentAs(TrainRequest.class));
            case EXERCISE -> throw new Refusal(Problem.NOT_FOUND, "An exercise has no page of its own.");
        };
    }
}
