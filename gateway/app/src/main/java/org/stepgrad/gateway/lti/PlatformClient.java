package org.stepgrad.gateway.lti;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/**
 * Every request to an LMS. Others choose the URLs, so it follows no redirect, bounds time and size, and checks the very
 * addresses that it connects to: a name cannot pass the check and then resolve elsewhere.
 */
@Singleton
final class PlatformClient {
    private static final int LONGEST_REPLY = 1 << 20;
    private static final int LONGEST_EXCERPT = 200;

    /** What an LMS answered, with any status. */
    static final class Reply {
        final int status;
        final Duration retryAfter;
        private final String what;
        private final String phrase;
        private final byte[] body;

        private Reply(String what, ClassicHttpResponse response, byte[] body) {
            Header wait = response.getFirstHeader("Retry-After");
            this.status = response.getCode();
            this.retryAfter = Duration.ofSeconds(
                    wait != null && wait.getValue().matches("[0-9]{1,9}") ? Long.parseLong(wait.getValue()) : 0);
            this.what = what;
            this.phrase = requireNonNullElse(response.getReasonPhrase(), "");
            this.body = body;
        }

        boolean succeeded() {
            return status / 100 == 2;
        }

        String text() {
            return new String(body, UTF_8);
        }

        /** The body of a success, whatever its media type: Moodle labels its tokens as HTML. */
        JsonNode json() {
            if (!succeeded()) {
                throw new Refusal(Problem.UNAVAILABLE, summary());
            }
            try {
                return Json.read(body, JsonNode.class);
            } catch (Refusal e) {
                throw new Refusal(Problem.UNAVAILABLE, what + " did not answer with JSON.");
            }
        }

        /** A sentence for an administrator. Moodle gives its reasons in the status line, and Canvas in the body. */
        String summary() {
            String said = (phrase + " " + (text().stripLeading().startsWith("<") ? "" : text()))
                    .replaceAll("[\\s\\p{C}]+", " ")
                    .strip();
            return what + " answered "
                    + (status + " " + said.substring(0, Math.min(said.length(), LONGEST_EXCERPT))).strip() + "."
                    + (status / 100 == 3 ? " Stepgrad follows no redirects." : "");
        }
    }

    private static final class NotPublic extends UnknownHostException {
        private static final long serialVersionUID = 1;
    }

    private static final class PublicAddresses extends SystemDefaultDnsResolver {
        @Override
        public InetAddress[] resolve(String host) throws UnknownHostException {
            InetAddress[] addresses = super.resolve(host);
            if (!Arrays.stream(addresses).map(InetAddress::getAddress).allMatch(PlatformHosts::isPublic)) {
                throw new NotPublic();
            }
            return addresses;
        }
    }

    private final PlatformHosts hosts;
    private final int timeoutMillis;
    private final CloseableHttpClient toListed;
    private final CloseableHttpClient toPublic;

    @Inject
    PlatformClient(PlatformHosts hosts, Config config) {
        this(
                hosts,
                LtiLimits.of(name -> config.getOptionalValue(name, String.class))
                        .timeoutMillis());
    }

    PlatformClient(PlatformHosts hosts, int timeoutMillis) {
        this.hosts = hosts;
        this.timeoutMillis = timeoutMillis;
        toListed = client(SystemDefaultDnsResolver.INSTANCE, timeoutMillis);
        toPublic = client(new PublicAddresses(), timeoutMillis);
    }

    private static CloseableHttpClient client(DnsResolver resolver, int timeoutMillis) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(resolver)
                        .setMaxConnTotal(256)
                        .setMaxConnPerRoute(32)
                        // Short enough to leave time for a host's other addresses.
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofMilliseconds(timeoutMillis / 3 + 1))
                                .setSocketTimeout(Timeout.ofMilliseconds(timeoutMillis))
                                .build())
                        .build())
                // Requests are few, and one on a connection that the LMS has closed would fail a launch.
                .setConnectionReuseStrategy((request, response, context) -> false)
                // With a proxy, the check would see its address and not the LMS's.
                .setRoutePlanner(new DefaultRoutePlanner(null))
                // The offer to upgrade to TLS is refused by some proxies.
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .setUserAgent("Stepgrad")
                .build();
    }

    /**
     * Waits for a GET.
     *
     * @param what names the URL at the start of a sentence
     * @throws Refusal if the URL is not allowed, or gives no whole reply
     */
    Reply get(String what, String url, @Nullable String token, String accept) {
        HttpUriRequestBase request = new HttpUriRequestBase("GET", hosts.checked(what, url));
        request.setHeader("Accept", accept);
        return send(what, url, request, token);
    }

    /** As {@link #get}. The media type goes without a charset, since Moodle compares it as a whole. */
    Reply post(String what, String url, @Nullable String token, String mediaType, byte[] body) {
        HttpUriRequestBase request = new HttpUriRequestBase("POST", hosts.checked(what, url));
        request.setHeader("Accept", "application/json");
        request.setHeader("Content-Type", mediaType);
        request.setEntity(new ByteArrayEntity(body, null));
        return send(what, url, request, token);
    }

    private Reply send(String what, String url, HttpUriRequestBase request, @Nullable String token) {
        URI target = PlatformHosts.parsed(what, url);
        if (token != null) {
            if (!token.matches("[!-~]+")) {
                throw new Refusal(Refusal.INVALID_ARGUMENT, "The LMS's token has characters that no header can hold.");
            }
            request.setHeader("Authorization", "Bearer " + token);
        }
        String named = what + " at " + PlatformHosts.origin(target);
        CompletableFuture.delayedExecutor(timeoutMillis, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(request::cancel);
        try {
            return (hosts.lists(target) ? toListed : toPublic).execute(request, response -> {
                byte[] body = response.getEntity() == null
                        ? null
                        : response.getEntity().getContent().readNBytes(LONGEST_REPLY + 1);
                if (body != null && body.length > LONGEST_REPLY) {
                    request.cancel();
                    throw new Refusal(
                            Problem.UNAVAILABLE, named + " answered with more than " + LONGEST_REPLY + " bytes.");
                }
                return new Reply(named, response, requireNonNullElse(body, new byte[0]));
            });
        } catch (NotPublic e) {
            throw new Refusal(Problem.FORBIDDEN, what + " is at a private address. " + PlatformHosts.howToList(target));
        } catch (IOException e) {
            throw new Refusal(
                    Problem.UNAVAILABLE,
                    named
                            + (request.isCancelled() || e instanceof SocketTimeoutException
                                    ? " did not answer in time."
                                    : " cannot be reached: " + e.getMessage()));
        }
    }
}
