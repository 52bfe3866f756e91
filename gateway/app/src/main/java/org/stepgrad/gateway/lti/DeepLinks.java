package org.stepgrad.gateway.lti;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Tokens;

/** The signed answer to a deep linking request. */
@Singleton
public final class DeepLinks {
    /** What the browser posts to the LMS: one field, {@code JWT}. */
    public record Answer(String url, String jwt) {}

    private final Registrations registrations;
    private final ToolKeys keys;

    DeepLinks(Registrations registrations, ToolKeys keys) {
        this.registrations = registrations;
        this.keys = keys;
    }

    static @Nullable String returnUrl(Launch launch) {
        return launch.deepLinking() == null
                ? null
                : launch.deepLinking().path("deep_link_return_url").asText();
    }

    /** Moodle does not say, and takes one. */
    static boolean takesColumn(Launch launch) {
        return launch.deepLinking() != null
                && launch.deepLinking().path("accept_lineitem").asBoolean(true);
    }

    /**
     * Answers with an item, or with none if the teacher cancels.
     *
     * @param points the maximum of the grade column to make
     */
    Answer answer(Launch launch, String site, @Nullable Item item, @Nullable Integer points) {
        Map<String, Object> claims = new LinkedHashMap<>(Map.of(
                "nonce",
                Tokens.secret(""),
                Names.VERSION,
                Launch.VERSION,
                Names.MESSAGE_TYPE,
                "LtiDeepLinkingResponse",
                Names.DEPLOYMENT,
                launch.deployment(),
                Names.CONTENT_ITEMS,
                item == null ? List.of() : List.of(link(site, item, takesColumn(launch) ? points : null))));
        JsonNode data = requireNonNull(launch.deepLinking()).get("data");
        if (data != null) {
            claims.put(Names.DEEP_LINKING_DATA, data);
        }
        return new Answer(
                requireNonNull(returnUrl(launch)),
                keys.sign(registrations.get(launch.registration()).platform().clientId(), launch.issuer(), claims));
    }

    private static Map<String, Object> link(String site, Item item, @Nullable Integer points) {
        Map<String, Object> link = new LinkedHashMap<>(Map.of(
                "type",
                "ltiResourceLink",
                "title",
                item.title(),
                "url",
                site + "/lti/launch",
                "custom",
                Map.of(Names.ITEM_PARAMETER, item.id())));
        if (item.kind() == Item.Kind.EXERCISE && points != null) {
            link.put("lineItem", Map.of("label", item.title(), "resourceId", item.id(), "scoreMaximum", points));
        }
        return link;
    }
}
