package org.stepgrad.gateway;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Locale;
import org.jboss.logging.Logger;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.storage.Database;

/** Logs the two choices that an operator must not get wrong. */
@Singleton
final class Announcement {
    void log(@Observes StartupEvent start, Site site, Database database) {
        Logger.getLogger(Announcement.class)
                .infof("Access is %s. Data is kept in %s.", site.mode().name().toLowerCase(Locale.ROOT), database);
    }
}
