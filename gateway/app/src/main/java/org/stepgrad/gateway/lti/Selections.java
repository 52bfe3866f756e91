package org.stepgrad.gateway.lti;

import jakarta.inject.Singleton;
import java.time.Instant;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.storage.Columns;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Launches in which a teacher is choosing an item. Each lasts as long as its session, and answers to no other. */
@Singleton
final class Selections {
    private final Database database;

    Selections(Database database) {
        this.database = database;
    }

    String begin(Launch launch) {
        String id = Tokens.id();
        Instant now = Instant.now();
        database.write(handle -> handle.execute("DELETE FROM lti_selections WHERE expires_at < ?", now)
                + handle.execute(
                        "INSERT INTO lti_selections (id, registration, author, launch, expires_at) VALUES (?, ?, ?, ?, ?)",
                        id,
                        launch.registration(),
                        launch.subject(),
                        launch,
                        now.plus(Activities.SESSION)));
        return id;
    }

    Launch get(Caller caller, String id) {
        return database.read(handle -> handle.select(
                                "SELECT launch FROM lti_selections WHERE id = ? AND author = ? AND expires_at > ?",
                                id,
                                caller.subject(),
                                Instant.now())
                        .map(Columns.json(Launch.class))
                        .findOne())
                .filter(launch -> launch.tenant().equals(caller.tenant()))
                .orElseThrow(() -> new Refusal(
                        Problem.NOT_FOUND, "This selection has ended. Open Stepgrad again from the course."));
    }
}
