package org.stepgrad.gateway.web;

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

/** Pages that hold no data. Their scripts get it from the API. */
@Path("/")
@Produces(MediaType.TEXT_HTML)
public final class Pages {
    private final Template home;
    private final Template administration;

    Pages(@Location("explain") Template home, @Location("administration") Template administration) {
        this.home = home;
        this.administration = administration;
    }

    @GET
    @Operation(hidden = true)
    public TemplateInstance home() {
        return home.instance();
    }

    @GET
    @Path("administration")
    @Access(Role.ANYONE)
    @Operation(hidden = true)
    public TemplateInstance administration() {
        return administration.instance();
    }
}
