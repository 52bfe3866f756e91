package org.stepgrad.gateway.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Ids that cannot be guessed, and secrets of which only a digest is stored. */
public final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    /** 80 random bits, as 20 hexadecimal digits. */
    public static String id() {
        return random(10);
    }

    /** 256 random bits after a prefix that tells people and secret scanners what they are. */
    public static String secret(String prefix) {
        return prefix + random(32);
    }

    /** A secret has too many bits to be searched for, so a fast unsalted hash is enough. */
    public static String digest(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
