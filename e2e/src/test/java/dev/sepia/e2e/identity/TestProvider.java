package dev.sepia.e2e.identity;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Browser.Page;
import dev.sepia.e2e.stack.Scratch;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An OpenID Connect provider. A story plays its sign-in page, by saying who the person is. */
final class TestProvider {
    static final String CLIENT_ID = "sepia-at-provider";

    final Site site = Scratch.closeAtExit(new Site());

    private final ECKey key = newKey();
    private volatile Map<String, String> request;
    private volatile Map<String, Object> claims;
    private volatile ECKey signingKey;

    TestProvider() {
        site.serve(
                "/realm/.well-known/openid-configuration",
                _ -> Map.of(
                        "issuer", issuer(),
                        "authorization_endpoint", site.url("/authorize"),
                        "token_endpoint", site.url("/token"),
                        "userinfo_endpoint", site.url("/userinfo"),
                        "jwks_uri", site.url("/keys"),
                        "subject_types_supported", List.of("public")));
        site.serve("/keys", _ -> new JWKSet(key).toJSONObject());
        site.serve("/token", this::tokens);
        site.serve(
                "/userinfo", _ -> Maps.filterKeys(claims, Set.of("sub", "email", "email_verified", "name")::contains));
    }

    String issuer() {
        return site.url("/realm/");
    }

    /** Takes a browser that Sepia has sent here, and sends it back. The claims replace those of a correct ID token. */
    Page signIn(Browser browser, Page sent, Map<String, Object> person) {
        return signIn(browser, sent, person, key);
    }

    Page signInWithUnpublishedKey(Browser browser, Page sent, Map<String, Object> person) {
        return signIn(browser, sent, person, newKey());
    }

    private Page signIn(Browser browser, Page sent, Map<String, Object> person, ECKey signer) {
        assertThat(sent.leavesFor().toString()).startsWith(site.url("/authorize?"));
        request = Browser.decode(sent.leavesFor().getRawQuery());
        claims = person;
        signingKey = signer;
        return browser.open(
                request.get("redirect_uri") + "?" + Browser.encode(Map.of("code", "c", "state", request.get("state"))));
    }

    private Object tokens(String form) {
        var verifier = new CodeVerifier(Browser.decode(form).get("code_verifier"));
        assertThat(CodeChallenge.compute(CodeChallengeMethod.S256, verifier).getValue())
                .isEqualTo(request.get("code_challenge"));
        var idClaims = new JWTClaimsSet.Builder()
                .issuer(issuer())
                .audience(CLIENT_ID)
                .issueTime(Date.from(Instant.now()))
                .expirationTime(Date.from(Instant.now().plusSeconds(60)))
                .claim("nonce", request.get("nonce"));
        // Like several real providers, it gives the address through UserInfo alone.
        Maps.filterKeys(claims, name -> !name.startsWith("email")).forEach(idClaims::claim);
        try {
            var token = new SignedJWT(
                    new JWSHeader.Builder(JWSAlgorithm.ES256).keyID("key").build(), idClaims.build());
            token.sign(new ECDSASigner(signingKey));
            return Map.of("access_token", "opaque", "token_type", "Bearer", "id_token", token.serialize());
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static ECKey newKey() {
        try {
            return new ECKeyGenerator(Curve.P_256).keyID("key").generate();
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
