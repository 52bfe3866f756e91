package org.stepgrad.gateway.access;

import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** Turns one kind of bearer token into its caller. Every bean of this type is asked. */
public interface Authenticator {
    /** Whether the token is of this kind, judged by its form alone. */
    boolean recognizes(String token);

    /**
     * The token's caller. This may wait, and its answer is kept for {@link Credentials#MEMORY}.
     *
     * @throws Refusal {@value Problem#UNAUTHORIZED}, with the reason, for a token that is not valid
     */
    Caller authenticate(String token);
}
