package org.stepgrad.gateway.assignment;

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

/** The pages of assignments. They hold no data: their scripts ask the API for what the visitor may see. */
@Path("/assignments")
@Access(Role.ANYONE)
@Produces(MediaType.TEXT_HTML)
public final class AssignmentPages {
    private final Template page;

    AssignmentPages(@Location("assignments") Template page) {
        this.page = page;
    }

    @GET
    @Operation(hidden = true)
    public TemplateInstance list() {
        return page.data("title", "Assignments", "script", "list-page");
    }

    @GET
    @Path("new")
    @Operation(hidden = true)
    public TemplateInstance create() {
        return page.data("title", "New assignment", "script", "new-page");
    }

    @GET
    @Path("{id}")
    @Operation(hidden = true)
    public TemplateInstance one() {
        return page.data("title", "Assignment", "script", "assignment-page");
    }
}
