package org.stepgrad.gateway.lti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stepgrad.gateway.storage.Database;
import org.stepgrad.gateway.storage.TestDatabase;

class ToolKeysTest {
    @TempDir
    Path folder;

    static KeySeal seal(String setting, String value) {
        return new KeySeal(name -> Optional.of(value).filter(given -> name.equals(setting)));
    }

    private static ToolKeys gateway(Database database, String secret) {
        return new ToolKeys(database, seal("stepgrad.lti.secret", secret));
    }

    /** The id of the key that signs, once the given key set has verified its signature. */
    private static String signer(ToolKeys keys, Map<String, Object> published) throws ParseException, JOSEException {
        JWSObject message = JWSObject.parse(keys.sign("i", "a", Map.of()));
        String id = message.getHeader().getKeyID();
        assertThat(message.verify(new RSASSAVerifier(
                        JWKSet.parse(published).getKeyByKeyId(id).toRSAKey())))
                .isTrue();
        return id;
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void keysAreSharedAndRotateWithAnOverlap(TestDatabase kind) throws ParseException, JOSEException {
        try (Database database = TestDatabase.open(kind.settings(folder))) {
            ToolKeys keys = gateway(database, "the secret of both gateways");
            Map<String, Object> cached = keys.published();
            String before = signer(keys, cached);

            gateway(database, "the secret of both gateways").rotate();

            String after = signer(keys, cached);
            assertThat(after).isNotEqualTo(before);
            assertThat(JWKSet.parse(keys.published()).getKeyByKeyId(before)).isNotNull();

            database.write(handle -> handle.execute(
                    "UPDATE lti_keys SET created_at = ?", Instant.now().minus(Duration.ofDays(91))));

            assertThat(JWKSet.parse(keys.published()).getKeys())
                    .extracting(JWK::getKeyID)
                    .hasSize(3)
                    .contains(after)
                    .doesNotContain(before);
        }
    }

    @Test
    void theDatabaseAloneSignsNothingAndALostSecretOnlyBringsNewKeys() throws ParseException, JOSEException {
        try (Database database = TestDatabase.open(TestDatabase.SQLITE.settings(folder))) {
            ToolKeys first = gateway(database, "the secret that gets lost");
            String old = signer(first, first.published());
            ToolKeys.Row stored = database.read(handle -> handle.select("SELECT * FROM lti_keys")
                    .mapTo(ToolKeys.Row.class)
                    .first());
            KeySeal other = seal("stepgrad.service-token", "the secret after a restore");
            ToolKeys second = new ToolKeys(database, other);

            assertThat(JWK.parse(stored.publicKey()).isPrivate()).isFalse();
            assertThatThrownBy(() -> other.opened(stored.sealedKey())).isInstanceOf(JOSEException.class);
            assertThat(signer(second, second.published())).isNotEqualTo(old);
            assertThat(signer(first, second.published())).isEqualTo(old);
            assertThat(first.published()).isEqualTo(second.published());

            second.rotate();
            assertThat(JWKSet.parse(second.published()).getKeyByKeyId(old)).isNull();
        }
    }

    @Test
    void withoutASettingTheSecretIsAPrivateFileInTheDataFolder() throws IOException {
        KeySeal seal = seal("stepgrad.data", folder.toString());
        assertThat(folder).isEmptyDirectory();

        assertThat(seal.id())
                .isEqualTo(seal("stepgrad.data", folder.toString()).id())
                .isNotEqualTo(seal("stepgrad.data", folder.resolve("other").toString())
                        .id());
        assertThat(Files.getPosixFilePermissions(folder.resolve("lti.secret")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThatThrownBy(() -> seal("stepgrad.lti.secret", "short")).hasMessageContaining("16 characters");
    }
}
