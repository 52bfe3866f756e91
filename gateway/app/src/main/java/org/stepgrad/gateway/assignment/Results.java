package org.stepgrad.gateway.assignment;

import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.exercise.Mistake;
import org.stepgrad.engine.exercise.Question;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.storage.Columns;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Page;

/** A class's results, for its teachers. */
@Singleton
public final class Results {
    /**
     * How the class did.
     *
     * @param opened the learners who have a variant
     * @param submitted those with an attempt
     * @param mistakes commonest first
     * @param questions in the exercise's order
     */
    public record Summary(
            int opened,
            int submitted,
            long attempts,
            @Nullable Double meanScore,
            List<MistakeCount> mistakes,
            List<QuestionCount> questions) {}

    /** How many learners made a mistake in any attempt, and at which questions, by their labels. */
    public record MistakeCount(Mistake mistake, int learners, List<String> questions) {}

    /** How many learners answered a question wrongly in any attempt. */
    public record QuestionCount(String id, String label, int learners) {}

    private final Database database;
    private final Assignments assignments;

    public Results(Database database, Assignments assignments) {
        this.database = database;
        this.assignments = assignments;
    }

    /** In order of the learners' ids. */
    public Page<Standing> standings(Caller teacher, String id, Page.Window window) {
        Assignment assignment = assignments.get(teacher, id);
        return database.read(handle -> window.read(
                        handle,
                        Enrolment.class,
                        "LENGTH(learner)",
                        "FROM (SELECT " + Enrolment.COLUMNS + " FROM enrolments WHERE assignment = :id) AS class",
                        "learner",
                        query -> query.bind("id", id)))
                .map(enrolment -> enrolment.standing(assignment));
    }

    public List<Standing> allStandings(Caller teacher, String id) {
        Assignment assignment = assignments.get(teacher, id);
        return database.read(handle -> handle.select(
                        "SELECT " + Enrolment.COLUMNS + " FROM enrolments WHERE assignment = ? ORDER BY learner", id)
                .mapTo(Enrolment.class)
                .map(enrolment -> enrolment.standing(assignment))
                .list());
    }

    public Summary summary(Caller teacher, String id) {
        List<Standing> standings = allStandings(teacher, id);
        DoubleSummaryStatistics scores = standings.stream()
                .map(Standing::score)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        return database.read(handle -> {
            // Every variant has the same questions.
            List<Question> questions = handle.select("SELECT variant FROM enrolments WHERE assignment = ? LIMIT 1", id)
                    .map(Columns.json(Variant.class))
                    .findOne()
                    .map(Variant::questions)
                    .orElse(List.of());
            Map<String, Integer> wrong = learnersBy("question", handle, id);
            List<MistakeCount> mistakes = learnersBy("mistake", handle, id).entrySet().stream()
                    .map(count -> {
                        Set<String> places = handle.select(
                                        "SELECT DISTINCT question FROM mistakes WHERE assignment = ? AND mistake = ?",
                                        id,
                                        count.getKey())
                                .mapTo(String.class)
                                .set();
                        return new MistakeCount(
                                Mistake.valueOf(count.getKey()),
                                count.getValue(),
                                questions.stream()
                                        .filter(question -> places.contains(question.id()))
                                        .map(Question::label)
                                        .toList());
                    })
                    .sorted(Comparator.comparing(MistakeCount::learners)
                            .reversed()
                            .thenComparing(MistakeCount::mistake))
                    .toList();
            return new Summary(
                    standings.size(),
                    (int) scores.getCount(),
                    standings.stream().mapToLong(Standing::attempts).sum(),
                    scores.getCount() == 0 ? null : scores.getAverage(),
                    mistakes,
                    questions.stream()
                            .map(question -> new QuestionCount(
                                    question.id(), question.label(), wrong.getOrDefault(question.id(), 0)))
                            .toList());
        });
    }

    private static Map<String, Integer> learnersBy(String column, Handle handle, String id) {
        return handle.select(
                        "SELECT <column>, COUNT(DISTINCT learner) FROM mistakes WHERE assignment = ? AND <column> IS NOT NULL GROUP BY <column>",
                        id)
                .define("column", column)
                .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
