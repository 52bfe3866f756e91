package org.stepgrad.gateway.practice;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Role;

/** The lesson, and the pages where exercises are done and written. */
@Path("/")
@Access(Role.ANYONE)
@Produces(MediaType.TEXT_HTML)
public final class PracticePages {
    private final Template lesson;
    private final Template practice;
    private final Template author;

    PracticePages(
            @Location("lesson") Template lesson,
            @Location("practice") Template practice,
            @Location("author") Template author) {
        this.lesson = lesson;
        this.practice = practice;
        this.author = author;
    }

    @GET
    @Path("lesson")
    @Operation(hidden = true)
    public TemplateInstance lesson() {
        return lesson.instance();
    }

    @GET
    @Path("practice")
    @Operation(hidden = true)
    public TemplateInstance practice() {
        return practice.instance();
    }

    @GET
    @Path("author")
    @Operation(hidden = true)
    public TemplateInstance author() {
        return author.instance();
    }
}
