package org.stepgrad.gateway.tenant;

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

/** Where an administrator manages keys and learners' data. */
@Path("/administration")
@Access(Role.ANYONE)
public final class AdministrationPage {
    private final Template page;

    AdministrationPage(@Location("administration") Template page) {
        this.page = page;
    }

    @GET
    @Produces(MediaType.TEXT_HTML)
    @Operation(hidden = true)
    public TemplateInstance page() {
        return page.instance();
    }
}
