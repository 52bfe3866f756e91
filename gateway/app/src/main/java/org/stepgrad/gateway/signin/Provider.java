package org.stepgrad.gateway.signin;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jboss.logging.Logger;
import org.stepgrad.http.Problem;
import org.stepgrad.spi.Refusal;

/** The conversation with an OpenID Connect provider: the code flow with PKCE, and the checks of its tokens. */
final class Provider {
    private static final Logger LOG = Logger.getLogger(Provider.class);
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int LONGEST_KEY_SET = 1 << 20;

    private final OidcClient client;
    private final OIDCProviderMetadata metadata;
    private final IDTokenValidator idTokens;
    private final DefaultJWTProcessor<SecurityContext> accessTokens = new DefaultJWTProcessor<>();

    /** Fetches the provider's description. */
    Provider(OidcClient client) {
        this.client = client;
        JWSKeySelector<SecurityContext> keys;
        try {
            metadata = OIDCProviderMetadata.resolve(new Issuer(client.issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            // Public-key algorithms only. The keys are fetched again, at a limited rate, when a token names an unknown
            // one.
            keys = new JWSVerificationKeySelector<>(
                    JWSAlgorithm.Family.SIGNATURE,
                    JWKSourceBuilder.create(
                                    metadata.getJWKSetURI().toURL(),
                                    new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, LONGEST_KEY_SET))
                            .refreshAheadCache(false)
                            .outageTolerant(true)
                            .build());
        } catch (GeneralException | IOException e) {
            throw unreachable(e);
        }
        idTokens = new IDTokenValidator(metadata.getIssuer(), new ClientID(client.id()), keys, null);
        accessTokens.setJWSKeySelector(keys);
        accessTokens.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        accessTokens.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                client.audience(),
                new JWTClaimsSet.Builder().issuer(client.issuer()).build(),
                new HashSet<>(Set.of("sub", "exp"))));
    }

    URI signInAddress(Login login) {
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE,
                        Scope.parse("openid " + client.scopes()),
                        new ClientID(client.id()),
                        client.callback())
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(new State(login.state()))
                .nonce(new Nonce(login.nonce()))
                .codeChallenge(new CodeVerifier(login.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /** Where the browser ends the provider's own session, which would otherwise sign the next person in. */
    Optional<URI> signOutAddress() {
        return Optional.ofNullable(metadata.getEndSessionEndpointURI())
                .map(endpoint -> new LogoutRequest(
                                endpoint,
                                null,
                                null,
                                new ClientID(client.id()),
                                client.callback().resolve("/sign-in"),
                                null,
                                null)
                        .toURI());
    }

    /** The claims of the person whom a code was issued for. */
    Map<String, Object> redeem(String code, Login login) {
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                new AuthorizationCode(code), client.callback(), new CodeVerifier(login.verifier()));
        URI endpoint = metadata.getTokenEndpointURI();
        ClientID id = new ClientID(client.id());
        HTTPRequest request = client.secret()
                .map(secret -> new TokenRequest.Builder(endpoint, new ClientSecretBasic(id, new Secret(secret)), grant))
                .orElseGet(() -> new TokenRequest.Builder(endpoint, id, grant))
                .build()
                .toHTTPRequest();
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        try {
            TokenResponse response = OIDCTokenResponseParser.parse(request.send());
            if (!(response instanceof OIDCTokenResponse granted)) {
                throw new Refusal(
                        Problem.UNAUTHORIZED,
                        "The sign-in provider refused the code with "
                                + Refusal.quoted(String.valueOf(response.toErrorResponse()
                                        .getErrorObject()
                                        .getCode()))
                                + ". If this happens again, the operator should check the client's id and secret.");
            }
            if (granted.getOIDCTokens().getIDToken() == null) {
                throw new Refusal(Problem.UNAUTHORIZED, "The sign-in provider sent no ID token.");
            }
            return idTokens.validate(granted.getOIDCTokens().getIDToken(), new Nonce(login.nonce()))
                    .toJWTClaimsSet()
                    .getClaims();
        } catch (BadJOSEException e) {
            throw invalid(e);
        } catch (GeneralException | IOException | JOSEException e) {
            throw unreachable(e);
        }
    }

    /** The claims of a bearer token that was issued for this service. */
    Map<String, Object> verify(String token) {
        try {
            return accessTokens.process(token, null).getClaims();
        } catch (ParseException | BadJOSEException | RateLimitReachedException e) {
            throw invalid(e);
        } catch (JOSEException e) {
            throw unreachable(e);
        }
    }

    private static Refusal invalid(Exception cause) {
        return new Refusal(
                Problem.UNAUTHORIZED,
                "The token is not valid: " + requireNonNullElse(cause.getMessage(), "its key is unknown") + ".");
    }

    private Refusal unreachable(Exception cause) {
        LOG.warnf("The sign-in provider %s cannot be used: %s", client.issuer(), cause);
        return new Refusal(Problem.UNAVAILABLE, "The sign-in provider cannot be reached. Try again shortly.");
    }
}
