package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.stepgrad.gateway.assignment.LearnerRecords;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The stored items. */
@Singleton
final class Items implements LearnerRecords {
    private final Database database;

    Items(Database database) {
        this.database = database;
    }

    void add(Launch launch, Item item) {
        database.write(handle -> handle.createUpdate("""
                        INSERT INTO lti_items (id, tenant, course, author, kind, title, content, created_at)
                        VALUES (:id, :launch.tenant, :launch.course, :launch.subject, :kind, :title, :content, :now)""")
                .bindMethods(item)
                .bindMethods("launch", launch)
                .bind("now", Instant.now())
                .execute());
    }

    Item get(String tenant, String id) {
        return database.read(handle -> handle.select("SELECT * FROM lti_items WHERE id = ? AND tenant = ?", id, tenant)
                        .mapTo(Item.class)
                        .findOne())
                .orElseThrow(
                        () -> new Refusal(
                                Problem.NOT_FOUND,
                                "The activity points to the item " + Refusal.quoted(id)
                                        + ", which is not here. It may have been copied from another institution. A teacher must select its content again."));
    }

    boolean wasAddedTo(String course, Item item) {
        return database.read(handle -> handle.select(
                                "SELECT COUNT(*) FROM lti_items WHERE id = ? AND course = ?", item.id(), course)
                        .mapTo(int.class)
                        .one())
                > 0;
    }

    /** The exercises of the launch's course and those that its teacher added elsewhere, newest first. */
    Page<Item> earlier(Launch launch, Page.Window window) {
        return database.read(handle -> window.read(
                handle,
                Item.class,
                "LENGTH(content)",
                "FROM lti_items WHERE tenant = :tenant AND kind = 'EXERCISE' AND (course = :course OR author = :subject)",
                "created_at DESC, id",
                query -> query.bindMethods(launch)));
    }

    @Override
    public String name() {
        return "ltiItems";
    }

    @Override
    public Object export(Handle handle, String tenant, String person) {
        return handle.select(
                        "SELECT * FROM lti_items WHERE tenant = ? AND author = ? ORDER BY created_at, id",
                        tenant,
                        person)
                .mapTo(Item.class)
                .list();
    }

    /** The course keeps what its teacher added, without their id. */
    @Override
    public void erase(Handle transaction, String tenant, String person) {
        transaction.execute("UPDATE lti_items SET author = NULL WHERE tenant = ? AND author = ?", tenant, person);
        transaction.execute(
                "DELETE FROM lti_selections WHERE author = ? AND registration IN (SELECT id FROM lti_registrations WHERE tenant = ?)",
                person,
                tenant);
    }
}
