package org.stepgrad.engine.call;

import java.util.function.BiFunction;
import org.stepgrad.engine.Engine;

/**
 * One pure function of the engine. Between processes, its request and reply travel as JSON, so both are records of
 * strings, numbers, enumerations, lists, maps, tensors, documents and other such records; a reply may also be a document.
 * Their packages are null-marked: a component that is not {@code @Nullable} is required.
 *
 * @param name lower-case words joined by hyphens
 * @param function one that can run for long stops soon after its thread is interrupted, which means that its client has gone
 */
public record EngineCall<Q, R>(
        String name, Class<Q> request, Class<R> reply, Effort effort, BiFunction<Engine, Q, R> function) {
    /** What a call can cost, which decides its thread and its time limit. */
    public enum Effort {
        /** About a millisecond at most. */
        INSTANT,
        /** Usually milliseconds. */
        SHORT,
        /** Much memory, for up to a few seconds. */
        LARGE,
        /** Up to minutes. */
        LONG
    }
}
