package org.stepgrad.gateway.lti;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Fields;

/**
 * An LMS, as it knows one installation of the tool.
 *
 * @param deployments the deployment ids whose launches are accepted
 * @param frameOrigins the sites that may frame the tool, beside those of the issuer and the authorization URL
 */
public record Platform(
        @Nullable String name,
        String issuer,
        String clientId,
        String authorizationUrl,
        String tokenUrl,
        String keySetUrl,
        @Nullable List<String> deployments,
        @Nullable List<String> frameOrigins) {
    private static final int MOST_DEPLOYMENTS = 2000;
    private static final int MOST_ORIGINS = 20;

    /** In the spelling that is stored. */
    Platform checked(PlatformHosts hosts) {
        String host = PlatformHosts.parsed("'issuer'", issuer).getHost();
        return new Platform(
                name == null || name.isBlank() ? host : Fields.name("name", name),
                spelling(Fields.name("issuer", issuer)),
                Fields.name("clientId", clientId),
                hosts.checked("The authorization URL", authorizationUrl).toString(),
                hosts.checked("The token URL", tokenUrl).toString(),
                hosts.checked("The key set URL", keySetUrl).toString(),
                bounded("deployments", deployments, MOST_DEPLOYMENTS)
                        .map(id -> Fields.name("deployments", id))
                        .distinct()
                        .toList(),
                bounded("frameOrigins", frameOrigins, MOST_ORIGINS)
                        .map(site -> origin(site.contains("://") ? site : "https://" + site.strip()))
                        .distinct()
                        .toList());
    }

    private static Stream<String> bounded(String field, @Nullable List<String> values, int most) {
        if (values != null && values.size() > most) {
            throw Fields.invalid(field, "takes up to " + most + " entries");
        }
        return Stream.ofNullable(values).flatMap(List::stream).filter(Objects::nonNull);
    }

    /** An issuer that is copied from an address bar gains a slash, which no LMS means anything by. */
    static String spelling(String issuer) {
        return issuer.replaceFirst("/$", "");
    }

    boolean deploys(@Nullable String deployment) {
        return deployment != null && deployments != null && deployments.contains(deployment);
    }

    /** Every site whose pages may hold the tool's frame. */
    List<String> ancestors() {
        return Stream.concat(
                        Stream.of(origin(issuer), origin(authorizationUrl)),
                        bounded("frameOrigins", frameOrigins, MOST_ORIGINS))
                .distinct()
                .toList();
    }

    static String origin(String url) {
        return PlatformHosts.origin(PlatformHosts.parsed("A site", url));
    }
}
