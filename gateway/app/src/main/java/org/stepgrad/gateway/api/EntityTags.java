package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.Response;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.stepgrad.render.Rendering;

/** Lets a browser keep a rendering that it got by GET, and ask whether it is still right. */
final class EntityTags {
    private EntityTags() {}

    static Response.ResponseBuilder conditional(
            HttpServerRequest http, Rendering rendering, Map<String, String> options) {
        String tag = tag(rendering, options);
        boolean held = http.headers().getAll(HttpHeaders.IF_NONE_MATCH).stream()
                .anyMatch(header -> header.contains(tag) || header.strip().equals("*"));
        // Weak, because the compressed and the plain form share it.
        return (held ? Response.notModified() : Compression.of(http, rendering.bytes()))
                .header("ETag", "W/" + tag)
                .header("Cache-Control", "private, no-cache");
    }

    /** The bytes are hashed too, so that no change to the engine or a setting can leave a stale picture in a cache. */
    private static String tag(Rendering rendering, Map<String, String> options) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(
                    (rendering.renderer().id() + " " + rendering.renderer().version() + " " + new TreeMap<>(options))
                            .getBytes(UTF_8));
            return '"' + HexFormat.of().formatHex(digest.digest(rendering.bytes()), 0, 16) + '"';
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
