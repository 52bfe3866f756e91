package org.stepgrad.engine.exercise;

import org.stepgrad.engine.Engine;

/** Draws, marks and solves exercises. Each call refuses an exercise that cannot be read, or is past a limit. */
public final class Exercises {
    private Exercises() {}

    public static Variant variant(Engine engine, VariantRequest request) {
        Sheet sheet = new Sheet(request.exercise(), engine.limits());
        return new Wording(sheet, Generator.variant(sheet, request)).variant(request.variantSeed());
    }

    public static Grading grade(Engine engine, GradeRequest request) {
        Sheet sheet = new Sheet(request.exercise(), engine.limits());
        VariantRequest variant = new VariantRequest(
                request.exercise(), request.variantSeed(), request.generatorVersion(), request.inputs());
        return new Grader(sheet, Generator.variant(sheet, variant), request.answers()).grade();
    }

    public static AnswerKey key(Engine engine, AnswerKey.Request request) {
        return new KeyMaker(new Sheet(request.exercise(), engine.limits())).make(request.count(), request.firstSeed());
    }
}
