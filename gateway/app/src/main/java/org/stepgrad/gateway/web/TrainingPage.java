package org.stepgrad.gateway.web;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.stepgrad.gateway.access.Access;
import org.stepgrad.gateway.access.Role;

/** Where a run is edited and its report is shown. */
@Path("/training")
@Access(Role.ANYONE)
public final class TrainingPage {
    // A frame made from text would inherit the page's policy, which forbids the report's inline script.
    // Any site may frame the holder, as an LMS does: it is empty, and has no origin or network.
    private static final String HOLDER_POLICY =
            "sandbox allow-scripts allow-modals; default-src 'none'; script-src 'unsafe-inline';"
                    + " style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";

    private final Template page;
    private final Template holder;

    TrainingPage(@Location("training") Template page, @Location("report-holder") Template holder) {
        this.page = page;
        this.holder = holder;
    }

    @GET
    @Produces(MediaType.TEXT_HTML)
    @Operation(hidden = true)
    public TemplateInstance page() {
        return page.instance();
    }

    /** An empty, sandboxed document that becomes the report that the page hands to it. */
    @GET
    @Path("report")
    @Operation(hidden = true)
    public Response holder() {
        return Response.ok(holder.render(), MediaType.TEXT_HTML + ";charset=UTF-8")
                .header(PagePolicy.HEADER, HOLDER_POLICY)
                .build();
    }
}
