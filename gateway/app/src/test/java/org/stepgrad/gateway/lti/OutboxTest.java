package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.Limits;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.assignment.Assignments;
import org.stepgrad.gateway.assignment.Attempts;
import org.stepgrad.gateway.assignment.Enrolments;
import org.stepgrad.gateway.assignment.LearnerData;
import org.stepgrad.gateway.assignment.ScoreListener;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.backend.LocalEngine;
import org.stepgrad.gateway.lti.Grade.State;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.gateway.storage.TestDatabase;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.gateway.tenant.Tenants;
import org.stepgrad.harness.lms.Gradebook;
import org.stepgrad.harness.lms.TestPlatform;
import org.stepgrad.harness.lms.Wire;
import org.stepgrad.json.Json;

/** Grades on their way to the test platform, from both databases. No test here has rounds: each delivers when it chooses. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
class OutboxTest {
    // At x = 3: a = 9, out = 12, the adjoint of a is 1, and the gradient is 2x + 1 = 7. Each answer is worth a quarter.
    private static final String EXERCISE = """
            {"exercise": {"expression": "a = x*x\\nout = a + x", "inputs": {"x": 3}}, "scoring": "last"}""";
    private static final List<String> ANSWERS =
            List.of("\"value:a\": 9", "\"value:out\": 12", "\"adjoint:a\": 1", "\"adjoint:x\": 7");
    private static final Duration LEASE = Duration.ofMinutes(5);
    private static final PlatformHosts HOSTS = new PlatformHosts("localhost");
    private static final PlatformClient CLIENT = new PlatformClient(HOSTS, 60_000);
    private static final EngineAccess ENGINE = new LocalEngine(new Engine(Limits.DEFAULT));

    private static Database database;

    @Parameter
    TestDatabase kind;

    private final TestPlatform platform = new TestPlatform();
    private final Gradebook gradebook = platform.gradebook();
    private final ToolKeys keys =
            new ToolKeys(database, ToolKeysTest.seal("stepgrad.lti.secret", "the secret of these tests"));
    private final Registrations registrations = new Registrations(database, HOSTS);
    private final Outbox outbox = new Outbox(database);
    private final Items items = new Items(database);
    private final List<ScoreListener> listeners = new ArrayList<>(List.of(outbox));
    private final Assignments assignments = new Assignments(database, ENGINE, listeners);
    private final Attempts attempts =
            new Attempts(database, ENGINE, assignments, new Enrolments(database, ENGINE, assignments));
    private final Links links = new Links(database, assignments, items);
    private final Courier courier = gateway();
    private final Registration registration = registrations.add(
            new Tenants(database).create(Tokens.id(), null).id(),
            Json.read(
                    platform.install(
                                    "http://127.0.0.1",
                                    () -> Wire.tree(keys.published()).toString())
                            .getBytes(UTF_8),
                    Platform.class));
    private final Item item = newItem();
    private final String assignment = place(item, "A");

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

    @AfterEach
    void noRuleOfThePlatformIsBroken() {
        platform.close();
        assertThat(platform.violations()).isEmpty();
    }

    private Courier gateway() {
        Gradebooks gradebooks = new Gradebooks(CLIENT, new AccessTokens(CLIENT, keys));
        return new Courier(database, () -> outbox, () -> registrations, () -> gradebooks, LEASE);
    }

    private Launch launch(String user) {
        String scope = Launch.scope(registration.id()) + "1:";
        return new Launch(
                registration.id(),
                registration.tenant(),
                platform.url(),
                "1",
                scope + Forms.escaped(user),
                null,
                Launch.Rights.LEARN,
                scope + "course:10",
                null,
                null);
    }

    private Item newItem() {
        Item added = new Item(Tokens.id(), Item.Kind.EXERCISE, "Week 1", Wire.json(EXERCISE));
        items.add(launch("teacher"), added);
        return added;
    }

    private String place(Item shown, String column) {
        return links.place(
                launch("teacher"),
                new Launch.Link("1", null, shown.id(), column == null ? null : platform.lineItem(column)),
                shown);
    }

    private void submit(String assignment, String user, int quarters) {
        attempts.submit(
                launch(user).caller(Role.LEARNER, assignment),
                assignment,
                new Attempts.Submission(null, Wire.json("{" + String.join(", ", ANSWERS.subList(0, quarters)) + "}")),
                null,
                Instant.now());
    }

    private void submit(int quarters) {
        submit(assignment, "5", quarters);
    }

    private Deliveries deliveries() {
        return database.read(handle -> Deliveries.of(handle, assignment, Page.Window.of(null, null)));
    }

    private Deliveries.Delivery delivery() {
        return deliveries().grades().items().get(0);
    }

    /** Delivers until nothing waits, without the pauses after a failure. */
    private State finish() {
        await().atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .until(() -> {
                    database.write(handle ->
                            handle.execute("UPDATE lti_grades SET due_at = stamp WHERE assignment = ?", assignment));
                    courier.deliver(registration.id());
                    return !deliveries().counts().containsKey("pending");
                });
        return delivery().state();
    }

    @Test
    void aScoreIsStoredWithItsAttemptOrNotAtAll() {
        listeners.add((transaction, scored, learner, score) -> {
            throw new IllegalStateException("The disk is full");
        });

        assertThatThrownBy(() -> submit(4)).hasMessage("The disk is full");
        assertThat(deliveries().grades().total()).isZero();
    }

    @Test
    void twoScoresWithinOneSecondBothArriveInOrder() {
        // The second attempt comes while the first one's score is on its way, to an LMS that dates grades by arrival.
        gradebook.datesByArrival = true;
        gradebook.onScore = () -> {
            gradebook.onScore = () -> {};
            submit(4);
        };
        submit(1);

        assertThat(finish()).isEqualTo(State.DELIVERED);
        assertThat(gradebook.received())
                .extracting(score -> score.path("scoreGiven").asDouble())
                .containsExactly(25.0, 100.0);
        assertThat(gradebook.grade("A", "5")).isEqualTo(1);
        assertThat(gradebook.tokensIssued()).isEqualTo(1);
    }

    @Test
    void stampsAreDistinctWholeSecondsHoweverCloseTheScores() {
        Instant now = Instant.parse("2030-01-01T00:00:00.100Z");
        Grade first = Grade.first("a", "l", 0.25, now);
        Grade second = first.settled(first, Grade.Outcome.of(State.DELIVERED, null), now.plusMillis(200))
                .scored(1, now.plusMillis(400));

        assertThat(first.stamp()).isEqualTo("2030-01-01T00:00:00Z");
        assertThat(second.stamp()).isEqualTo("2030-01-01T00:00:01Z").isEqualTo(second.dueAt());
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 500, 503})
    void aPassingFailureIsTriedAgainAfterAPause(int status) {
        gradebook.failure = status;
        submit(1);
        courier.deliver(registration.id());

        assertThat(delivery().state()).isEqualTo(State.PENDING);
        assertThat(delivery().problem()).contains("" + status);
        assertThat(delivery().dueAt())
                .isAfter(OffsetDateTime.parse(
                                gradebook.received().get(0).path("timestamp").asText())
                        .toInstant()
                        .plusSeconds(1));
        gradebook.failure = 0;
        assertThat(finish()).isEqualTo(State.DELIVERED);
    }

    @Test
    void afterAnOutageOnlyTheNewestScoreIsSent() {
        gradebook.failure = 503;
        submit(1);
        courier.deliver(registration.id());
        submit(2);
        submit(3);
        gradebook.failure = 0;

        assertThat(finish()).isEqualTo(State.DELIVERED);
        assertThat(gradebook.received())
                .extracting(score -> score.path("scoreGiven").asDouble())
                .doesNotContain(50.0)
                .endsWith(75.0);
    }

    @Test
    void anLmsThatIsDownLeavesTheScoreWaiting() {
        platform.close();
        submit(4);
        courier.deliver(registration.id());

        assertThat(delivery().state()).isEqualTo(State.PENDING);
        assertThat(delivery().problem()).contains("cannot be reached");
    }

    @Test
    void aTokenThatTheLmsHasForgottenIsRenewedOnce() {
        submit(4);
        finish();
        gradebook.revokeTokens();
        submit(assignment, "a:b/é", 0);

        finish();
        assertThat(gradebook.grade("A", "a:b/é")).isZero();

        gradebook.failure = 401;
        submit(assignment, "7", 1);

        assertThat(finish()).isEqualTo(State.REFUSED);
        assertThat(gradebook.tokensIssued()).isEqualTo(3);
    }

    @Test
    void aLostReplyIsResolvedByReadingTheGrade() {
        gradebook.losesReplies = true;
        submit(3);

        assertThat(finish()).isEqualTo(State.DELIVERED);
        assertThat(gradebook.received())
                .hasSize(2)
                .containsOnly(gradebook.received().get(0));
    }

    @Test
    void aConflictIsNoProofOfDelivery() {
        gradebook.scopes = Set.of(Gradebook.SCORE);
        gradebook.losesReplies = true;
        submit(3);

        assertThat(finish()).isEqualTo(State.CONFLICT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTeachersLaterEditStays(boolean canvas) {
        gradebook.speaksAsCanvas = canvas;
        submit(1);
        gradebook.edit("A", "5", 0.9);

        assertThat(finish()).isEqualTo(State.CONFLICT);
        assertThat(delivery().problem()).contains("90.0%");
        outbox.retry(assignment, null);
        submit(1);
        assertThat(finish()).isEqualTo(State.CONFLICT);
        assertThat(gradebook.grade("A", "5")).isEqualTo(0.9);
    }

    @Test
    void theTeacherCanReplaceTheirEdit() {
        submit(1);
        gradebook.edit("A", "5", 0.9);
        assertThat(finish()).isEqualTo(State.CONFLICT);

        outbox.retry(assignment, launch("5").subject());

        assertThat(finish()).isEqualTo(State.DELIVERED);
        assertThat(gradebook.grade("A", "5")).isEqualTo(0.25);
    }

    @Test
    void anLmsWhoseClockIsAheadStillGetsTheNextScore() {
        submit(1);
        finish();
        submit(4);
        // As a slow clock would have stamped it.
        database.write(handle ->
                handle.execute("UPDATE lti_grades SET stamp = stamp - 60000 WHERE assignment = ?", assignment));

        assertThat(finish()).isEqualTo(State.DELIVERED);
        assertThat(gradebook.grade("A", "5")).isEqualTo(1);
    }

    @Test
    void aRefusalIsFinalAndShownUntilTheTeacherRetries() {
        gradebook.failure = 422;
        submit(4);

        assertThat(finish()).isEqualTo(State.REFUSED);
        assertThat(delivery().problem()).contains("422", "students of the course");
        gradebook.failure = 0;
        assertThat(finish()).isEqualTo(State.REFUSED);

        outbox.retry(assignment, null);
        assertThat(finish()).isEqualTo(State.DELIVERED);
    }

    @Test
    void aTeacherInAStudentsRoleIsRefusedAndHoldsUpNobody() {
        gradebook.teaches("5");
        submit(4);
        submit(assignment, "6", 2);

        assertThat(finish()).isEqualTo(State.REFUSED);
        assertThat(delivery().problem()).contains("not a student");
        assertThat(gradebook.grade("A", "5")).isNull();
        assertThat(gradebook.grade("A", "6")).isEqualTo(0.5);
    }

    @Test
    void gatewaysShareTheWorkAndSendEachScoreOnce() {
        IntStream.range(0, 12).forEach(user -> submit(assignment, "u" + user, 2));

        Stream.generate(this::gateway)
                .limit(3)
                .map(gateway -> CompletableFuture.runAsync(
                        () -> gateway.deliver(registration.id()), work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(deliveries().counts()).isEqualTo(Map.of("delivered", 12));
        assertThat(gradebook.received()).hasSize(12);
    }

    @Test
    void aStalledGatewayCannotUndoTheWorkOfTheOneThatTookOver() {
        submit(1);
        Outbox.Parcel stalled = outbox.claim(registration.id(), LEASE).orElseThrow();
        assertThat(outbox.claim(registration.id(), LEASE)).isEmpty();
        database.write(
                handle -> handle.execute("UPDATE lti_grades SET claimed_until = 1 WHERE assignment = ?", assignment));
        submit(4);
        finish();

        outbox.settle(
                stalled.grade(), new Gradebooks(CLIENT, new AccessTokens(CLIENT, keys)).send(registration, stalled));

        assertThat(gradebook.grade("A", "5")).isEqualTo(1);
        assertThat(delivery().state()).isEqualTo(State.DELIVERED);
    }

    @Test
    void scoresFollowTheColumnAndAReplacedExerciseLosesIt() {
        submit(1);
        Item replacement = newItem();
        String second = place(replacement, null);
        submit(second, "6", 4);
        courier.deliver(registration.id());
        assertThat(gradebook.received()).isEmpty();

        assertThat(place(replacement, "A")).isEqualTo(second).isNotEqualTo(assignment);
        courier.deliver(registration.id());
        place(replacement, "B");
        courier.deliver(registration.id());

        assertThat(gradebook.grade("A", "5")).isNull();
        assertThat(List.of(gradebook.grade("A", "6"), gradebook.grade("B", "6")))
                .containsOnly(1.0);
    }

    @Test
    void aClassThatOpensALinkTogetherSharesOneAssignment() {
        Item fresh = newItem();

        List<String> opened = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> place(fresh, "A"), work -> new Thread(work).start()))
                .limit(8)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(Set.copyOf(opened)).hasSize(1);
        assertThat(assignments
                        .list(launch("teacher").caller(Role.TEACHER, null), null, Page.Window.of(null, null))
                        .total())
                .isEqualTo(2);
    }

    @Test
    void aLearnersGradeIsExportedAndErasedWithTheirWork() {
        LearnerData data = new LearnerData(database, List.of(outbox, items));
        Caller administrator = Caller.of(registration.tenant(), "administrator", Role.ADMINISTRATOR);
        submit(3);

        assertThat(Wire.json(new String(
                                Json.write(
                                        data.export(administrator, launch("5").subject())),
                                UTF_8))
                        .findPath("ltiGrades")
                        .path(0)
                        .path("score")
                        .asDouble())
                .isEqualTo(0.75);
        data.erase(administrator, launch("5").subject());
        assertThat(outbox.waiting()).doesNotContain(registration.id());
    }

    @Test
    void whatOneGatewayBeginsAnotherCanFinishOnce() {
        Logins.Login login = new Logins(database).begin(registration, Tokens.secret(""), null);
        String invitation =
                new Invitations(database).issue(registration.tenant(), "").url().split("=", 2)[1];
        String selection = new Selections(database).begin(launch("teacher"));
        Logins logins = new Logins(database);
        Invitations invitations = new Invitations(database);

        logins.requireUnused(logins.find(login.state()));
        logins.consume(login);
        assertThatThrownBy(() -> logins.consume(login)).hasMessageContaining("used already");
        assertThat(invitations.redeem(invitation, Function.identity())).isEqualTo(registration.tenant());
        assertThatThrownBy(() -> invitations.redeem(invitation, Function.identity()))
                .hasMessageContaining("has been used");
        Launch choosing = new Selections(database).get(launch("teacher").caller(Role.GUEST, null), selection);
        assertThat(items.earlier(choosing, Page.Window.of(null, null)).items()).containsExactly(item);

        submit(4);
        registrations.remove(registration.tenant(), registration.id());
        assertThat(deliveries().grades().total()).isZero();
    }
}
