package org.stepgrad.gateway.practice;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.stepgrad.engine.call.ExerciseCalls;
import org.stepgrad.gateway.backend.EngineAccess;
import org.stepgrad.gateway.web.PagePolicy;
import org.stepgrad.http.Body;
import org.stepgrad.http.Lane;
import org.stepgrad.http.Lanes;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Hands an exercise out as a file, for a course that has no integration. */
@Path("/api/v1/exercises/export")
@Tag(name = "Practice")
public final class ExportResource {
    private record Format(String mediaType, String fileName, BiFunction<String, List<Paper>, byte[]> writer) {}

    private final EngineAccess engine;
    private final Lanes lanes;
    private final Map<String, Format> formats;

    ExportResource(EngineAccess engine, Lanes lanes, Exports exports) {
        this.engine = engine;
        this.lanes = lanes;
        formats = Map.of(
                "moodle", new Format("application/xml; charset=UTF-8", "exercise-moodle.xml", exports::moodle),
                "qti", new Format("application/zip", "exercise-qti.zip", exports::qti),
                "worksheet", new Format("text/html; charset=UTF-8", "exercise-worksheet.html", exports::worksheet));
    }

    @POST
    @Path("{format}")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(
            operationId = "exerciseExport",
            summary = "Write variants as Moodle XML, as QTI 1.2 for Canvas, or as a worksheet with its key")
    @RequestBody(
            content =
                    @Content(
                            schema = @Schema(implementation = ExportRequest.class),
                            example = "{" + PracticeResource.EXERCISE + ", \"count\": 3}"))
    @APIResponse(
            responseCode = "200",
            description = "The file. The header Stepgrad-Variants says how many different variants it holds.",
            content = @Content(mediaType = MediaType.WILDCARD))
    @APIResponse(responseCode = "default", ref = "Problem")
    public Uni<Response> export(
            @Parameter(
                            schema =
                                    @Schema(
                                            type = SchemaType.STRING,
                                            enumeration = {"moodle", "qti", "worksheet"}))
                    @RestPath
                    String format,
            Body body) {
        Format chosen = formats.get(format);
        if (chosen == null) {
            throw new Refusal(
                    Problem.NOT_FOUND,
                    "There is no format " + Refusal.quoted(format) + ". The formats are moodle, qti and worksheet.");
        }
        return lanes.run(Lane.LONG, () -> {
            ExportRequest request = body.read(ExportRequest.class);
            String title = request.checkedTitle();
            List<Paper> papers = engine.call(ExerciseCalls.KEY, request.keyRequest()).variants().stream()
                    .map(Paper::of)
                    .toList();
            return Response.ok(chosen.writer().apply(title, papers), chosen.mediaType())
                    .header("Content-Disposition", "attachment; filename=\"" + chosen.fileName() + "\"")
                    .header(PagePolicy.HEADER, "sandbox; default-src 'none'; style-src 'unsafe-inline'")
                    .header("Stepgrad-Variants", papers.size())
                    .build();
        });
    }
}
