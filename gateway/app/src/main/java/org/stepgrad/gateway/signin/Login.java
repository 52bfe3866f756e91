package org.stepgrad.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.gateway.storage.Tokens;

/**
 * A sign-in under way. It waits in a cookie of the browser that began it, so that any gateway can finish it, and no other
 * browser can.
 *
 * @param next the page to go on to
 */
record Login(String state, String nonce, String verifier, String next) {
    static final Duration PATIENCE = Duration.ofMinutes(15);

    // A path of this site that fits in a cookie. Browsers read //host and /\host as another site.
    private static final Pattern OWN_PAGE = Pattern.compile("/(?![/\\\\])[!-~]{0,2500}");
    private static final Pattern STATE = Pattern.compile("\\p{XDigit}{20}");
    private static final Pattern COOKIE =
            Pattern.compile("(\\p{XDigit}{20})\\.(\\p{XDigit}{64})\\.((?:[\\w-]{4})*+(?:[\\w-]{2,3})?)");

    static Login begin(@Nullable String next) {
        return new Login(Tokens.id(), Tokens.id(), Tokens.secret(""), ownPage(next));
    }

    static String ownPage(@Nullable String address) {
        return address != null && OWN_PAGE.matcher(address).matches() ? address : "/";
    }

    /** Each has a cookie of its own, so that two tabs can sign in at once. */
    static String cookieName(String state) {
        return "stepgrad-login-" + state;
    }

    String cookie() {
        return nonce + "." + verifier + "."
                + Base64.getUrlEncoder().withoutPadding().encodeToString(next.getBytes(UTF_8));
    }

    static Optional<Login> resume(@Nullable String state, Function<String, Optional<String>> cookies) {
        return Optional.ofNullable(state)
                .filter(STATE.asMatchPredicate())
                .flatMap(known -> cookies.apply(cookieName(known))
                        .map(COOKIE::matcher)
                        .filter(Matcher::matches)
                        .map(parts -> new Login(
                                known,
                                parts.group(1),
                                parts.group(2),
                                ownPage(new String(Base64.getUrlDecoder().decode(parts.group(3)), UTF_8)))));
    }
}
