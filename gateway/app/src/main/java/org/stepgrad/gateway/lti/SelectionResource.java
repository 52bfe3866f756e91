package org.stepgrad.gateway.lti;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Caller;
import org.stepgrad.gateway.access.Role;
import org.stepgrad.gateway.access.Site;
import org.stepgrad.gateway.api.Compression;
import org.stepgrad.gateway.assignment.Assignments;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Fields;
import org.stepgrad.gateway.storage.Page;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** What the pages inside an LMS call. Their sessions have the guest role, and the selection or the item decides the rest. */
@Path("/api/v1/lti")
@Access(Role.GUEST)
@Produces(MediaType.APPLICATION_JSON)
public final class SelectionResource {
    private static final int MOST_POINTS = 10_000;

    /**
     * A teacher's choice.
     *
     * @param points the maximum of an exercise's grade column; it has none without this
     */
    public record Choice(
            Item.Kind kind,
            String title,
            JsonNode content,
            @Nullable Integer points) {}

    private final Selections selections;
    private final Items items;
    private final ItemPages pages;
    private final Assignments assignments;
    private final Activities activities;
    private final DeepLinks deepLinks;
    private final Site site;
    private final Lanes lanes;

    SelectionResource(
            Selections selections,
            Items items,
            ItemPages pages,
            Assignments assignments,
            Activities activities,
            DeepLinks deepLinks,
            Site site,
            Lanes lanes) {
        this.selections = selections;
        this.items = items;
        this.pages = pages;
        this.assignments = assignments;
        this.activities = activities;
        this.deepLinks = deepLinks;
        this.site = site;
        this.lanes = lanes;
    }

    @GET
    @Path("selections/{selection}/items")
    @Operation(hidden = true)
    public Uni<Page<Item>> earlier(RoutingContext http, @RestPath String selection) {
        return lanes.run(
                Database.LANE,
                () -> items.earlier(selections.get(Caller.of(http), selection), Page.Window.of(null, null)));
    }

    /** Replies with the answer for the LMS or, in a link that exists already, with its new activity. */
    @POST
    @Path("selections/{selection}/items")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(hidden = true)
    public Uni<Object> choose(RoutingContext http, @RestPath String selection, Body body) {
        return lanes.run(Database.LANE, () -> selections.get(Caller.of(http), selection))
                .chain(launch -> {
                    Choice choice = Fields.body(body, Choice.class);
                    if (choice.points != null && (choice.points < 1 || choice.points > MOST_POINTS)) {
                        throw Fields.invalid("points", "takes a whole number from 1 to " + MOST_POINTS);
                    }
                    Item item = new Item(
                            Tokens.id(),
                            choice.kind,
                            Fields.name("title", choice.title),
                            Fields.storable("content", choice.content, JsonNode.class));
                    return tried(launch, item)
                            .chain(() -> lanes.run(LaunchResource.LANE, () -> {
                                items.add(launch, item);
                                return launch.link() == null
                                        ? deepLinks.answer(launch, site.url(http.request()), item, choice.points)
                                        : activities.show(launch, launch.link(), item);
                            }));
                });
    }

    /** An item that does not work is refused now, and not when the first learner opens it. */
    private Uni<?> tried(Launch launch, Item item) {
        return item.kind() == Item.Kind.EXERCISE
                ? lanes.run(
                        LaunchResource.LANE,
                        () -> assignments.draft(launch.caller(Role.TEACHER, null), item.assignment(item.title(), true)))
                : pages.of(item);
    }

    @POST
    @Path("selections/{selection}/cancellation")
    @Operation(hidden = true)
    public Uni<DeepLinks.Answer> cancel(RoutingContext http, @RestPath String selection) {
        return lanes.run(Database.LANE, () -> {
            Launch launch = selections.get(Caller.of(http), selection);
            if (launch.deepLinking() == null) {
                throw new Refusal(Problem.CONFLICT, "The LMS is not waiting for this selection.");
            }
            return deepLinks.answer(launch, site.url(http.request()), null, null);
        });
    }

    /** As text, since only the viewer's sandbox may run it. */
    @GET
    @Path("items/{item}/page")
    @Produces(MediaType.WILDCARD)
    @Operation(hidden = true)
    public Uni<Response> page(RoutingContext http, @RestPath String item) {
        return lanes.run(Database.LANE, () -> items.get(Caller.of(http).tenant(), item))
                .chain(pages::of)
                .chain(page -> lanes.run(
                        Lane.RENDER,
                        () -> Compression.of(http.request(), page)
                                .type("text/plain;charset=UTF-8")
                                .header("X-Content-Type-Options", "nosniff")
                                .header("Cache-Control", "no-store")
                                .build()));
    }
}
