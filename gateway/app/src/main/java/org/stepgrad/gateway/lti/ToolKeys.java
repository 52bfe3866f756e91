package org.stepgrad.gateway.lti;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import jakarta.inject.Singleton;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stepgrad.gateway.storage.Columns;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.json.Json;

/**
 * The keys that sign the tool's messages. Up to three are published: the next, the one that signs, and the last. So a
 * rotation surprises no LMS that has cached the set, and spoils no message on its way.
 *
 * <p>Gateways with one {@link KeySeal} share their keys. One with another seal makes its own, and all publish them all.
 */
@Singleton
public final class ToolKeys {
    private static final Duration TERM = Duration.ofDays(90);
    private static final int PUBLISHED = 3;
    // Moodle refuses a message from a clock that is ahead of its own by any amount.
    private static final int BACKDATING_SECONDS = 5;
    private static final int MESSAGE_SECONDS = 300;

    /** A row of the table. */
    public record Row(int generation, String publicKey, String sealedKey, Instant createdAt) {}

    private final Database database;
    private final KeySeal seal;

    ToolKeys(Database database, KeySeal seal) {
        this.database = database;
        this.seal = seal;
    }

    /** The public keys, as a JWK set. */
    Map<String, Object> published() {
        current();
        return Map.of(
                "keys",
                database.read(
                        handle -> handle.createQuery("SELECT public_key FROM lti_keys ORDER BY generation DESC, seal")
                                .map(Columns.json(Object.class))
                                .list()));
    }

    /** A signed message with these claims, and with its times and unique id. */
    String sign(String issuer, String audience, Map<String, ?> claims) {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> all = new LinkedHashMap<>(claims);
        all.putAll(Map.of(
                "iss",
                issuer,
                "aud",
                audience,
                "iat",
                now - BACKDATING_SECONDS,
                "exp",
                now + MESSAGE_SECONDS,
                "jti",
                Tokens.secret("")));
        try {
            RSAKey key = seal.opened(current().get(1).sealedKey);
            JWSObject message = new JWSObject(
                    new JWSHeader.Builder(JWSAlgorithm.RS256)
                            .type(JOSEObjectType.JWT)
                            .keyID(key.getKeyID())
                            .build(),
                    new Payload(Json.write(all)));
            message.sign(new RSASSASigner(key));
            return message.serialize();
        } catch (JOSEException | ParseException e) {
            throw new IllegalStateException("The stored LTI key cannot sign", e);
        }
    }

    /** The next key starts to sign. The last is withdrawn, and so are those of other seals, in case one has leaked. */
    void rotate() {
        add(current().get(0).generation + 1);
        database.write(handle -> handle.execute("DELETE FROM lti_keys WHERE seal <> ?", seal.id()));
    }

    /** Newest first. They are made on first use, and rotate when the newest has served its term. */
    private List<Row> current() {
        List<Row> rows = stored();
        return isInOrder(rows) ? rows : renewed();
    }

    private synchronized List<Row> renewed() {
        List<Row> rows = stored();
        while (!isInOrder(rows)) {
            add(rows.isEmpty() ? 1 : rows.get(0).generation + 1);
            rows = stored();
        }
        return rows;
    }

    private static boolean isInOrder(List<Row> rows) {
        return rows.size() >= 2 && rows.get(0).createdAt.plus(TERM).isAfter(Instant.now());
    }

    private List<Row> stored() {
        return database.read(
                handle -> handle.select("SELECT * FROM lti_keys WHERE seal = ? ORDER BY generation DESC", seal.id())
                        .mapTo(Row.class)
                        .list());
    }

    /** Of gateways that add the same generation at once, the first wins. */
    private void add(int generation) {
        try {
            RSAKey key = new RSAKeyGenerator(2048)
                    .keyUse(KeyUse.SIGNATURE)
                    .algorithm(JWSAlgorithm.RS256)
                    .keyID(Tokens.id())
                    .generate();
            String sealed = seal.sealed(key);
            Instant now = Instant.now();
            database.write(handle -> handle.execute(
                            "INSERT INTO lti_keys (seal, generation, public_key, sealed_key, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                            seal.id(),
                            generation,
                            key.toPublicJWK().toJSONString(),
                            sealed,
                            now)
                    + handle.execute(
                            "DELETE FROM lti_keys WHERE (seal = ? AND generation <= ?) OR (seal <> ? AND created_at < ?)",
                            seal.id(),
                            generation - PUBLISHED,
                            seal.id(),
                            now.minus(TERM.multipliedBy(PUBLISHED))));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
