package org.stepgrad.harness.lms;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One person's way through a launch, without a browser. */
public final class Visitor {
    private static final Pattern DATA = Pattern.compile("data-page=\"([^\"]+)\"");

    private final TestPlatform platform;
    private final String state;
    private final String cookie;
    private final ObjectNode claims;

    /** Begins a login by POST, and follows it to the platform. */
    public Visitor(TestPlatform platform, Visit visit) {
        this(platform, post(platform.tool().loginUrl(), platform.login(visit)));
    }

    public Visitor(TestPlatform platform, HttpResponse<String> login) {
        assertThat(login.statusCode()).as(login.body()).isEqualTo(302);
        String location = login.headers().firstValue("Location").orElseThrow();
        assertThat(location).startsWith(platform.url() + "/auth?");
        Map<String, String> query = Wire.fields(URI.create(location).getRawQuery());
        this.platform = platform;
        state = requireNonNull(query.get("state"));
        cookie = login.headers().allValues("Set-Cookie").stream()
                .filter(each -> each.contains("Partitioned"))
                .findFirst()
                .orElseThrow()
                .split(";", 2)[0];
        claims = platform.authorize(query);
    }

    public static HttpResponse<String> post(String url, Map<String, String> fields, String... headers) {
        return Wire.send(
                "POST",
                url,
                Wire.form(fields),
                Stream.concat(
                                Stream.of(
                                        "Content-Type",
                                        "application/x-www-form-urlencoded",
                                        "Sec-Fetch-Site",
                                        "cross-site"),
                                Arrays.stream(headers))
                        .toArray(String[]::new));
    }

    /** What the platform is about to sign. A test may change it. */
    public ObjectNode claims() {
        return claims;
    }

    public String state() {
        return state;
    }

    /** The login's cookie, as {@code name=value}. */
    public String cookie() {
        return cookie;
    }

    public HttpResponse<String> launch() {
        return launch(platform.sign(claims));
    }

    public HttpResponse<String> launch(String token) {
        return post(platform.tool().launchUrl(), Map.of("state", state, "id_token", token), "Cookie", cookie);
    }

    /** Launches, and returns the activity that the tool's page is given. */
    public JsonNode open() {
        HttpResponse<String> page = launch();
        assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
        Matcher data = DATA.matcher(page.body());
        assertThat(data.find()).as(page.body()).isTrue();
        return Wire.json(unescaped(data.group(1))).path("activity");
    }

    public static String unescaped(String html) {
        return html.replace("&quot;", "\"")
                .replace("&#39;", "'")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }
}
