package org.stepgrad.benchmark;

import java.util.Map;
import java.util.Optional;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.call.EngineCall;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.engine.call.TrainingCalls;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.document.Document;

/** The libraries, called in this process. */
final class InJava implements Way {
    private static final Engine ENGINE = new Engine(Limits.DEFAULT);

    private final Renderers renderers = Renderers.configured(setting -> Optional.empty());

    /** What a job's call is given: its request, or the stored document. */
    static byte[] body(Job job) {
        byte[] request = Json.write(job.request().get());
        return job.feature() == Job.Feature.RENDER
                ? DocumentJson.write(ENGINE.explain(Json.read(request, ExplainRequest.class)))
                : request;
    }

    @Override
    public String title() {
        return "Java";
    }

    @Override
    public boolean offers(Job job) {
        return job.feature() != Job.Feature.SUBMIT;
    }

    @Override
    public Runnable prepare(Job job) {
        byte[] body = body(job);
        return switch (job.feature()) {
            case EXPLAIN -> () -> render(job, ENGINE.explain(Json.read(body, ExplainRequest.class)));
            case RENDER -> () -> render(job, DocumentJson.read(body));
            case TRAIN -> () -> render(job, call(TrainingCalls.TRAIN, body));
            case GRADE, SUBMIT -> () -> Json.write(call(ExerciseCalls.GRADE, body));
        };
    }

    private static <Q, R> R call(EngineCall<Q, R> call, byte[] request) {
        return call.function().apply(ENGINE, Json.read(request, call.request()));
    }

    private void render(Job job, Document document) {
        if (job.renderer().equals("json")) {
            DocumentJson.write(document);
        } else {
            renderers.render(job.renderer(), document, Map.of());
        }
    }
}
