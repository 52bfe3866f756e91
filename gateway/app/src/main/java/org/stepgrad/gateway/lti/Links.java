package org.stepgrad.gateway.lti;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.assignment.Assignments;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Which item each of an LMS's links shows. Each link to an exercise has an assignment of its own, as it has a column. */
@Singleton
public final class Links {
    /** A row of the table. */
    public record Row(
            String item,
            @Nullable String assignment,
            @Nullable String lineItem,
            int active) {}

    private final Database database;
    private final Assignments assignments;
    private final Items items;

    Links(Database database, Assignments assignments, Items items) {
        this.database = database;
        this.assignments = assignments;
        this.items = items;
    }

    /** The id of the item that the launch names or, for a link made without deep linking, that a teacher chose in it. */
    Optional<String> itemOf(Launch launch, Launch.Link link) {
        return Optional.ofNullable(link.item())
                .or(() -> rows(launch, link).stream()
                        .filter(row -> row.active == 1)
                        .map(Row::item)
                        .findFirst());
    }

    /** Notes that the link now shows the item, and which column it has. Returns an exercise's assignment. */
    @Nullable
    String place(Launch launch, Launch.Link link, Item item) {
        Optional<Row> known = row(launch, link, item);
        if (known.filter(row -> row.active == 1
                        && (link.lineItem() == null || link.lineItem().equals(row.lineItem)))
                .isPresent()) {
            return known.get().assignment;
        }
        if (known.isEmpty()) {
            add(launch, link, item);
        }
        return database.write(handle -> activate(handle, launch, link, item)).assignment;
    }

    private void add(Launch launch, Launch.Link link, Item item) {
        // A due date belongs to the course that it was set for, and would close the exercise in next year's copy.
        boolean dated = !launch.hasContext() || items.wasAddedTo(launch.course(), item);
        String assignment = item.kind() == Item.Kind.EXERCISE
                ? assignments
                        .create(
                                launch.caller(Role.TEACHER, null),
                                item.assignment(requireNonNullElse(link.title(), item.title()), dated))
                        .id()
                : null;
        database.write(handle -> {
            int added = handle.createUpdate("""
                            INSERT INTO lti_links (course, link, item, registration, assignment, active)
                            VALUES (:course, :link, :item, :registration, :assignment, 0) ON CONFLICT DO NOTHING""")
                    .bind("course", launch.course())
                    .bind("registration", launch.registration())
                    .bind("link", link.id())
                    .bind("item", item.id())
                    .bind("assignment", assignment)
                    .execute();
            if (added == 0 && assignment != null) {
                // Another launch came first.
                handle.execute("DELETE FROM assignments WHERE id = ?", assignment);
            }
            return added;
        });
    }

    private static Row activate(Handle transaction, Launch launch, Launch.Link link, Item item) {
        transaction.execute(
                "UPDATE lti_links SET active = CASE WHEN item = ? THEN 1 ELSE 0 END WHERE course = ? AND link = ?",
                item.id(),
                launch.course(),
                link.id());
        Row row = rows(transaction, launch, link).stream()
                .filter(each -> each.item.equals(item.id()))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(Problem.CONFLICT, "The assignment was deleted just now. Open the activity again."));
        if (link.lineItem() != null && !link.lineItem().equals(row.lineItem)) {
            transaction.execute(
                    "UPDATE lti_links SET line_item = ? WHERE course = ? AND link = ? AND item = ?",
                    link.lineItem(),
                    launch.course(),
                    link.id(),
                    item.id());
            if (row.assignment != null) {
                Outbox.refill(transaction, row.assignment);
            }
        }
        return row;
    }

    private Optional<Row> row(Launch launch, Launch.Link link, Item item) {
        return rows(launch, link).stream()
                .filter(row -> row.item.equals(item.id()))
                .findFirst();
    }

    private List<Row> rows(Launch launch, Launch.Link link) {
        return database.read(handle -> rows(handle, launch, link));
    }

    private static List<Row> rows(Handle handle, Launch launch, Launch.Link link) {
        return handle.select("SELECT * FROM lti_links WHERE course = ? AND link = ?", launch.course(), link.id())
                .mapTo(Row.class)
                .list();
    }
}
