package org.stepgrad.gateway.lti;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Sessions;

/** Turns a verified launch into a session and a view. */
@Singleton
public final class Activities {
    static final Duration SESSION = Duration.ofHours(8);

    /**
     * What the picker may offer.
     *
     * @param deepLinking whether the choice goes back to the LMS, or stays with an existing link
     * @param column whether the choice can ask for a grade column
     */
    public record Picker(boolean deepLinking, boolean column) {}

    private final Sessions sessions;
    private final Items items;
    private final Links links;
    private final Selections selections;

    Activities(Sessions sessions, Items items, Links links, Selections selections) {
        this.sessions = sessions;
        this.items = items;
        this.links = links;
        this.selections = selections;
    }

    Activity open(Launch launch) {
        Launch.Link link = launch.link();
        Optional<String> item = link == null ? Optional.empty() : links.itemOf(launch, link);
        if (link != null && item.isPresent()) {
            return show(launch, link, items.get(launch.tenant(), item.get()));
        }
        if (launch.rights() == Launch.Rights.LEARN) {
            return new Activity(Activity.View.EMPTY, "Nothing here yet", null, null, null);
        }
        return new Activity(
                Activity.View.PICKER,
                "Add an activity",
                session(launch, Role.GUEST, null),
                selections.begin(launch),
                new Picker(link == null, DeepLinks.takesColumn(launch)));
    }

    Activity show(Launch launch, Launch.Link link, Item item) {
        String assignment = links.place(launch, link, item);
        String title = requireNonNullElse(link.title(), item.title());
        boolean teacher = launch.rights() == Launch.Rights.TEACH;
        return switch (item.kind()) {
            case EXERCISE ->
                new Activity(
                        teacher ? Activity.View.RESULTS : Activity.View.WORK,
                        title,
                        session(launch, teacher ? Role.TEACHER : Role.LEARNER, requireNonNull(assignment)),
                        assignment,
                        null);
            case LESSON ->
                new Activity(Activity.View.LESSON, title, session(launch, Role.GUEST, null), item.id(), item.content());
            case EXPLANATION, TRAINING ->
                new Activity(Activity.View.PAGE, title, session(launch, Role.GUEST, null), item.id(), null);
        };
    }

    private String session(Launch launch, Role role, @Nullable String assignment) {
        Caller caller = launch.caller(role, assignment);
        // Only a learner's results show a name.
        return sessions.open(role == Role.LEARNER ? caller : caller.named(null), SESSION);
    }
}
