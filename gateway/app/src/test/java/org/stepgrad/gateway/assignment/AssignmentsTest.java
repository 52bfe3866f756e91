package org.stepgrad.gateway.assignment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.exercise.Mistake;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Sessions;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.LocalEngine;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.gateway.storage.TestDatabase;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.tenant.Tenants;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** The rules of assignments, alike on both databases. Each test has a tenant of its own. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
class AssignmentsTest {
    // At x = 3: a = 9, out = 12, and the gradient is 2x + 1 = 7.
    private static final String FIXED = """
            {"expression": "a = x*x\\nout = a + x", "inputs": {"x": 3}}""";
    private static final String RANGED = """
            {"expression": "out = x*y", "inputs": {"x": {"min": 2, "max": 900, "step": 1}, "y": {"min": 2, "max": 900, "step": 1}}}""";
    private static final String RIGHT = """
            {"value:a": 9, "value:out": 12, "adjoint:a": 1, "adjoint:x": 7}""";
    private static final String WRONG_SIGN = RIGHT.replace("7", "-7");
    private static final Page.Window ALL = Page.Window.of("0", "1000");

    private static final EngineAccess ENGINE = new LocalEngine(new Engine(Limits.DEFAULT));

    private static Database database;

    @Parameter
    TestDatabase kind;

    private final String tenant =
            new Tenants(database).create(Tokens.id(), null).id();
    private final Caller teacher = Caller.of(tenant, "teacher", Role.TEACHER);
    private final Caller administrator = Caller.of(tenant, "administrator", Role.ADMINISTRATOR);
    private final List<ScoreListener> listeners = new ArrayList<>();
    private final Assignments assignments = new Assignments(database, ENGINE, listeners);
    private final Enrolments enrolments = new Enrolments(database, ENGINE, assignments);
    private final Attempts attempts = new Attempts(database, ENGINE, assignments, enrolments);
    private final Results results = new Results(database, assignments);
    private final LearnerData data = new LearnerData(database, List.of());

    @BeforeParameterizedClassInvocation
    static void open(TestDatabase kind, @TempDir Path folder) {
        database = TestDatabase.open(kind.settings(folder));
    }

    @AfterParameterizedClassInvocation
    static void close() {
        if (database != null) {
            database.close();
        }
    }

    private static JsonNode json(String text) {
        return Json.read(text.getBytes(UTF_8), JsonNode.class);
    }

    private String set(Caller by, String exercise, String rules) {
        return assignments
                .create(
                        by,
                        Json.read(
                                ("{\"title\": \"Week 1\", \"exercise\": " + exercise + (rules.isEmpty() ? "" : ", ")
                                                + rules + "}")
                                        .getBytes(UTF_8),
                                AssignmentRequest.class))
                .id();
    }

    private String set(String rules) {
        return set(teacher, FIXED, rules);
    }

    private Caller learner(String id) {
        return Caller.of(tenant, id, Role.LEARNER);
    }

    private Attempts.Receipt submit(String id, String learner, String answers, String key) {
        return attempts.submit(learner(learner), id, new Attempts.Submission(null, json(answers)), key, Fields.now());
    }

    private Attempts.Receipt submit(String id, String learner, String answers) {
        return submit(id, learner, answers, null);
    }

    private static String codeOf(Runnable call) {
        try {
            call.run();
            return "accepted";
        } catch (Refusal refusal) {
            return refusal.code();
        }
    }

    private static <T> List<T> atOnce(int count, Function<Integer, T> call) {
        return IntStream.range(0, count)
                .mapToObj(index ->
                        CompletableFuture.supplyAsync(() -> call.apply(index), work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void eachLearnerKeepsAVariantOfTheirOwnAndIsGradedOnIt() {
        String id = set(teacher, RANGED, "");
        List<JsonNode> drawn = atOnce(
                12,
                index -> Json.read(
                        Json.write(enrolments
                                .work(learner("l" + index % 3), id, null)
                                .variant()
                                .inputs()),
                        JsonNode.class));

        assertThat(new HashSet<>(drawn)).hasSize(3);
        int x = drawn.get(0).get("x").asInt();
        int y = drawn.get(0).get("y").asInt();
        String answers = "{\"value:out\": %d, \"adjoint:x\": %d, \"adjoint:y\": %d}".formatted(x * y, y, x);
        assertThat(submit(id, "l0", answers).attempt().grading().score()).isEqualTo(1);
        assertThat(submit(id, "l1", answers).attempt().grading().score()).isLessThan(1);
    }

    @Test
    void simultaneousSubmissionsKeepToTheLimit() {
        String id = set("\"maxAttempts\": 3");

        assertThat(atOnce(16, index -> codeOf(() -> submit(id, "l", RIGHT))))
                .containsOnly("accepted", "no_attempts_left")
                .filteredOn("accepted"::equals)
                .hasSize(3);
        assertThat(attempts.list(teacher, id, null, ALL).items())
                .extracting(Attempt::number)
                .containsExactly(1, 2, 3);
    }

    @Test
    void aRepeatedSubmissionIsStoredOnceAndAnsweredEvenAfterTheLastAttempt() {
        String id = set("\"maxAttempts\": 1");

        List<Attempts.Receipt> receipts = atOnce(8, index -> submit(id, "l", RIGHT, "key"));

        assertThat(receipts).filteredOn(receipt -> !receipt.repeated()).hasSize(1);
        assertThat(receipts)
                .extracting(receipt -> new String(Json.write(receipt.attempt()), UTF_8))
                .containsOnly(new String(Json.write(receipts.get(0).attempt()), UTF_8));
        assertThat(codeOf(() -> submit(id, "l", WRONG_SIGN, "key"))).isEqualTo("conflict");
        assertThat(submit(id, "other", WRONG_SIGN, "key").repeated()).isFalse();
    }

    @Test
    void answersThatCannotBeReadUseNoAttempt() {
        String id = set("\"maxAttempts\": 1");

        for (String answers : List.of("{\"adjoint:q\": 1}", "[1]", "{\"value:a\": \"" + "9".repeat(300_000) + "\"}")) {
            assertThat(codeOf(() -> submit(id, "l", answers))).isNotEqualTo("accepted");
        }
        assertThat(submit(id, "l", RIGHT).attempt().number()).isEqualTo(1);
    }

    @Test
    void theDueDateIsHeldAgainstArrivalAndAnExtensionMovesItForOneLearner() {
        String id = set("\"dueAt\": \"2020-06-30T23:59:00+02:00\", \"maxAttempts\": 1");
        Instant due = Instant.parse("2020-06-30T21:59:00Z");
        Function<Instant, String> at = arrival -> codeOf(
                () -> attempts.submit(learner("l"), id, new Attempts.Submission(null, json(RIGHT)), null, arrival));

        assertThat(at.apply(due.plusMillis(1))).isEqualTo("past_due");
        assertThat(at.apply(due)).isEqualTo("accepted");
        enrolments.extend(teacher, id, new Enrolments.Extension("l", 1, "2020-07-07T00:00:00Z"));
        assertThat(at.apply(due.plusSeconds(60))).isEqualTo("accepted");
        assertThat(at.apply(due.plusSeconds(61))).isEqualTo("no_attempts_left");
        assertThat(enrolments.work(learner("other"), id, null).standing().dueAt())
                .isEqualTo(due);
        assertThat(enrolments
                        .extend(teacher, id, new Enrolments.Extension("l", null, null))
                        .dueAt())
                .isEqualTo(due);
    }

    @Test
    void theBestOrTheLastScoreCountsAndListenersHearOfEachChange() {
        List<Double> heard = new ArrayList<>();
        listeners.add((transaction, assignment, learner, score) -> heard.add(score));
        String id = set("");

        submit(id, "l", RIGHT);
        assertThat(submit(id, "l", WRONG_SIGN).standing().score()).isEqualTo(1);
        assignments.change(teacher, id, json("{\"scoring\": \"last\"}"));

        assertThat(results.standings(teacher, id, ALL).items())
                .extracting(Standing::score)
                .containsExactly(0.75);
        assertThat(heard).containsExactly(1.0, 1.0, 0.75);
    }

    @Test
    void anAttemptAndWhatItsListenersWriteAreStoredTogetherOrNotAtAll() {
        String id = set("");
        listeners.add((transaction, assignment, learner, score) ->
                transaction.execute("UPDATE assignments SET title = 'Written' WHERE id = ?", id));
        listeners.add((transaction, assignment, learner, score) -> {
            throw new IllegalStateException("outbox");
        });

        assertThatThrownBy(() -> submit(id, "l", RIGHT)).hasMessage("outbox");

        assertThat(assignments.get(teacher, id).title()).isEqualTo("Week 1");
        assertThat(attempts.list(teacher, id, null, ALL).total()).isZero();
        assertThat(enrolments.work(learner("l"), id, null).standing().attempts())
                .isZero();
    }

    @Test
    void solutionsAreWithheldFromALearnerOnEveryPathUntilTheEnd() {
        String id = set("\"maxAttempts\": 2");
        Supplier<List<String>> views = () -> Stream.of(
                        enrolments.work(learner("l"), id, null),
                        attempts.list(learner("l"), id, null, ALL),
                        data.export(learner("l"), null),
                        submit(id, "l", WRONG_SIGN, "first"))
                .map(view -> new String(Json.write(view), UTF_8))
                .toList();

        submit(id, "l", WRONG_SIGN, "first");
        assertThat(views.get())
                .allMatch(view -> view.contains("wrong_sign"))
                .noneMatch(view -> view.contains("\"expected\""));
        submit(id, "l", WRONG_SIGN);
        assertThat(views.get()).allMatch(view -> view.contains("\"expected\":7"));
        assignments.change(teacher, id, json("{\"reveal\": \"never\"}"));
        assertThat(views.get()).noneMatch(view -> view.contains("\"expected\""));
    }

    @Test
    void aLearnerReachesNoOtherLearnersWork() {
        String id = set("");
        submit(id, "first", RIGHT);
        Caller second = learner("second");

        assertThat(attempts.list(second, id, null, ALL).total()).isZero();
        assertThat(enrolments.standings(second)).isEmpty();
        assertThat(enrolments.standings(learner("first"))).containsOnlyKeys(id);
        assertThat(Stream.<Runnable>of(
                                () -> attempts.list(second, id, "first", ALL),
                                () -> enrolments.work(second, id, "first"),
                                () -> enrolments.saveDraft(second, id, new Enrolments.Draft("first", json("{}"))),
                                () -> attempts.submit(
                                        second, id, new Attempts.Submission("first", json(RIGHT)), null, Fields.now()),
                                () -> data.export(second, "first"),
                                () -> data.export(teacher, "first"))
                        .map(AssignmentsTest::codeOf))
                .containsOnly("forbidden");
    }

    @Test
    void aCallerLimitedToACourseOrAnAssignmentReachesNothingElse() {
        Caller physics = teacher.limitedTo("physics", null);
        String own = set(physics, FIXED, "");
        String sibling = set(physics, FIXED, "");
        String other = set("\"course\": \"maths\"");
        String common = set("");
        Caller launched = teacher.limitedTo("physics", own);

        assertThat(assignments.list(teacher, null, ALL).total()).isEqualTo(4);
        assertThat(assignments.list(teacher, "maths", ALL).items())
                .extracting(Assignment::id)
                .containsExactly(other);
        assertThat(assignments.list(physics, null, ALL).items())
                .extracting(Assignment::id)
                .containsExactlyInAnyOrder(own, sibling);
        assertThat(assignments.list(physics, "maths", ALL).items()).isEmpty();
        assertThat(assignments.list(launched, null, ALL).items())
                .extracting(Assignment::id)
                .containsExactly(own);
        assertThat(Stream.<Runnable>of(
                                () -> assignments.get(physics, other),
                                () -> assignments.get(physics, common),
                                () -> assignments.delete(launched, sibling))
                        .map(AssignmentsTest::codeOf))
                .containsOnly("not_found");
        assertThat(Stream.<Runnable>of(
                                () -> set(physics, FIXED, "\"course\": \"maths\""),
                                () -> set(launched, FIXED, ""),
                                () -> assignments.change(physics, own, json("{\"course\": \"maths\"}")))
                        .map(AssignmentsTest::codeOf))
                .containsOnly("forbidden");
    }

    @Test
    void aChangeTouchesOnlyTheFieldsItNamesAndNeverTheExercise() {
        String id = set("\"maxAttempts\": 2, \"dueAt\": \"2030-01-01T00:00:00Z\"");

        Assignment changed = assignments.change(teacher, id, json("{\"title\": \"Week 2\", \"dueAt\": null}"));

        assertThat(changed)
                .isEqualTo(assignments.get(teacher, id))
                .extracting(Assignment::title, Assignment::maxAttempts, Assignment::dueAt)
                .containsExactly("Week 2", 2, null);
        assertThat(codeOf(() -> assignments.change(teacher, id, json("{\"exercise\": " + RANGED + "}"))))
                .isEqualTo("conflict");
        assertThatThrownBy(() -> assignments.change(teacher, id, json("{\"maxAtempts\": 3}")))
                .hasMessageContaining("maxAtempts");
    }

    @Test
    void anAssignmentThatCannotBeUsedIsRefusedWithItsCause() {
        assertThat(codeOf(() -> set(teacher, "{\"expression\": \"x *\"}", ""))).isEqualTo("syntax_error");
        assertThatThrownBy(() -> set("\"dueAt\": \"2030-06-30T23:59\"")).hasMessageContaining("offset");
        assertThatThrownBy(() -> set("\"maxAttempts\": 0")).hasMessageContaining("at least 1");
        assertThat(codeOf(() -> assignments.get(teacher, "a\0b"))).isEqualTo("invalid_argument");
        assertThat(assignments.list(teacher, null, ALL).total()).isZero();
    }

    @Test
    void anIdPastedWithSpacesOrADecomposedAccentIsTheSameLearner() {
        String id = set("");

        for (String spelling : List.of("ren\u00e9", " rene\u0301\u00a0", "\uFEFFren\u00e9\r\n")) {
            attempts.submit(teacher, id, new Attempts.Submission(spelling, json(RIGHT)), null, Fields.now());
        }

        assertThat(results.allStandings(teacher, id))
                .extracting(Standing::learner, Standing::attempts)
                .containsExactly(tuple("ren\u00e9", 3));
    }

    @Test
    void pagesHoldEveryAttemptOnceAndShrinkWhenAttemptsAreLarge() {
        String id = set("");
        for (int i = 0; i < 7; i++) {
            submit(id, "l" + i, RIGHT);
        }
        database.write(handle ->
                handle.execute("UPDATE attempts SET answers = ? WHERE assignment = ?", "{}" + " ".repeat(400_000), id));

        List<List<String>> pages = new ArrayList<>();
        for (Long offset = 0L; offset != null; ) {
            Page<Attempt> page = attempts.list(teacher, id, null, Page.Window.of(offset.toString(), "5"));
            assertThat(page.total()).isEqualTo(7);
            pages.add(page.items().stream().map(Attempt::learner).toList());
            offset = page.next();
        }

        assertThat(pages).containsExactly(List.of("l0", "l1", "l2"), List.of("l3", "l4", "l5"), List.of("l6"));
    }

    @Test
    void theSummaryCountsLearnersAndNotAttempts() {
        String id = set("");
        submit(id, "twice", WRONG_SIGN);
        submit(id, "twice", WRONG_SIGN);
        submit(id, "once", WRONG_SIGN);
        submit(id, "once", RIGHT);
        submit(id, "unexplained", RIGHT.replace("12", "4711"));
        enrolments.saveDraft(learner("drafting"), id, new Enrolments.Draft(null, json("{\"value:a\": \"9\"}")));

        Results.Summary summary = results.summary(teacher, id);

        assertThat(summary)
                .extracting(
                        Results.Summary::opened,
                        Results.Summary::submitted,
                        Results.Summary::attempts,
                        Results.Summary::meanScore)
                .containsExactly(4, 3, 5L, (0.75 + 1 + 0.75) / 3);
        assertThat(summary.mistakes())
                .extracting(Results.MistakeCount::mistake, Results.MistakeCount::learners)
                .containsExactly(tuple(Mistake.WRONG_SIGN, 2));
        assertThat(summary.questions())
                .extracting(Results.QuestionCount::id, Results.QuestionCount::learners)
                .containsExactly(
                        tuple("value:a", 0), tuple("value:out", 1), tuple("adjoint:a", 0), tuple("adjoint:x", 2));
    }

    @Test
    void anErasureLeavesNothingOfALearnerAndAllOfTheirNamesakeInAnotherTenant() {
        String id = set("");
        submit(id, "gone", WRONG_SIGN);
        submit(id, "stays", RIGHT);
        Sessions sessions = new Sessions(database);
        String session = sessions.open(learner("gone"), Duration.ofHours(1));
        Caller elsewhere =
                Caller.of(new Tenants(database).create(Tokens.id(), null).id(), "administrator", Role.ADMINISTRATOR);
        attempts.submit(
                elsewhere, set(elsewhere, FIXED, ""), new Attempts.Submission("gone", json(RIGHT)), null, Fields.now());
        assertThat(data.export(administrator, "gone").assignments())
                .singleElement()
                .satisfies(work ->
                        assertThat(work.attempts()).extracting(Attempt::answers).containsExactly(json(WRONG_SIGN)));

        assertThat(data.erase(administrator, "gone")).isEqualTo(new LearnerData.Erasure(1, 1));

        assertThat(data.export(administrator, "gone").assignments()).isEmpty();
        assertThat(results.summary(teacher, id).mistakes()).isEmpty();
        assertThat(attempts.list(teacher, id, null, ALL).items())
                .extracting(Attempt::learner)
                .containsExactly("stays");
        assertThat(codeOf(() -> sessions.authenticate(session))).isEqualTo("unauthorized");
        assertThat(data.export(elsewhere, "gone").assignments()).hasSize(1);
    }

    @Test
    void whatTheFirstReleaseStoredCanStillBeReadAndAttempted() throws IOException {
        String rows = Files.readString(Path.of("src/test/resources/stored/0.1.0.sql"))
                .replace("'default'", "'" + tenant + "'");
        database.write(handle -> handle.createScript(rows).execute());
        String id = assignments.list(teacher, null, ALL).items().get(0).id();

        Enrolments.Work work = enrolments.work(learner("s101"), id, null);
        Attempts.Receipt again = attempts.submit(
                learner("s101"),
                id,
                new Attempts.Submission(null, work.draft()),
                null,
                work.lastAttempt().submittedAt());

        assertThat(results.summary(teacher, id).mistakes())
                .extracting(Results.MistakeCount::mistake)
                .containsExactly(Mistake.OVERWROTE_INSTEAD_OF_ADDING);
        assertThat(List.of(work.lastAttempt(), again.attempt()))
                .extracting(Attempt::number, attempt -> attempt.grading().marks())
                .containsExactly(tuple(1, 6), tuple(2, 6));
    }

    @Test
    void deletingATenantDeletesItsWork() {
        String id = set("");
        submit(id, "l", WRONG_SIGN);

        new Tenants(database).delete(tenant);

        for (String table : List.of("enrolments", "attempts", "mistakes")) {
            assertThat(database.<Integer>read(
                            handle -> handle.select("SELECT COUNT(*) FROM " + table + " WHERE assignment = ?", id)
                                    .mapTo(int.class)
                                    .one()))
                    .as(table)
                    .isZero();
        }
    }
}
