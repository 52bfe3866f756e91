package org.stepgrad.gateway.lti;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import com.nimbusds.jose.jwk.RSAKey;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.text.ParseException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Tokens;
import org.stepgrad.http.Problem;
import org.stepgrad.http.ServiceToken;
import org.stepgrad.spi.Refusal;

/** Encrypts private keys with a secret that is kept out of the database, and so out of its backups. */
@Singleton
final class KeySeal {
    private static final Logger LOG = Logger.getLogger(KeySeal.class);
    private static final int SHORTEST_SECRET = 16;

    private final Function<String, Optional<String>> settings;
    private @Nullable String secret;

    @Inject
    KeySeal(Config config) {
        this(name -> config.getOptionalValue(name, String.class));
    }

    KeySeal(Function<String, Optional<String>> settings) {
        this.settings = settings;
        secret = settings.apply("stepgrad.lti.secret")
                .or(() -> settings.apply(ServiceToken.SETTING))
                .map(String::strip)
                .orElse(null);
        if (secret != null && secret.length() < SHORTEST_SECRET) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT, "STEPGRAD_LTI_SECRET needs at least " + SHORTEST_SECRET + " characters.");
        }
    }

    /** Equal for gateways that can open each other's keys. */
    String id() {
        return Tokens.digest("LTI seal id " + secret());
    }

    String sealed(RSAKey key) throws JOSEException {
        JWEObject sealed = new JWEObject(
                new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM), new Payload(key.toJSONString()));
        sealed.encrypt(new DirectEncrypter(key()));
        return sealed.serialize();
    }

    RSAKey opened(String sealed) throws ParseException, JOSEException {
        JWEObject message = JWEObject.parse(sealed);
        message.decrypt(new DirectDecrypter(key()));
        return RSAKey.parse(message.getPayload().toString());
    }

    private byte[] key() {
        return HexFormat.of().parseHex(Tokens.digest("LTI seal key " + secret()));
    }

    /** Without a setting it is a file, made on first use so that a server that meets no LMS leaves none. */
    private synchronized String secret() {
        if (secret == null) {
            Path folder = Path.of(settings.apply("stepgrad.data").orElseThrow());
            Path file = folder.resolve("lti.secret");
            try {
                if (Files.notExists(file)) {
                    // Only its owner can read a temporary file.
                    Path whole = Files.createTempFile(Files.createDirectories(folder), "lti", null);
                    Files.move(Files.writeString(whole, Tokens.secret("")), file, StandardCopyOption.ATOMIC_MOVE);
                }
                secret = Files.readString(file);
            } catch (IOException e) {
                LOG.warnf("The LTI secret cannot be kept in %s: %s", file, e);
                throw new Refusal(
                        Problem.UNAVAILABLE,
                        "Stepgrad has no secret for its signing keys. Its operator must set STEPGRAD_LTI_SECRET.");
            }
        }
        return secret;
    }
}
