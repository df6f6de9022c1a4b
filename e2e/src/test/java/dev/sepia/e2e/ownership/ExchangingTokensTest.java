package dev.sepia.e2e.ownership;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.credential.Traces;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Seals;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A caller trades its own credential for a token that is good for one server, briefly, and only while its binding is. */
class ExchangingTokensTest {
    private final DevStack stack = DevStack.shared();
    private final Team team = stack.newTeam();
    private final OAuthApp introspector = OAuthApp.registered(stack.operator());

    @AutoClose
    private final HostedApp app = new HostedApp();

    private RunJson plan;
    private Protected notes;

    ExchangingTokensTest() throws IOException {}

    @BeforeEach
    void install() {
        plan = Protected.plan(team, "notes", app.endpoint());
        app.serve(Protected.proofOf(team, plan));
        team.apply(plan).isComplete();
        notes = Protected.of(team, plan);
    }

    @Test
    void theReplyIsAShortBearerThatThePublishedKeysVerifyAndItsIssueIsAudited() throws Exception {
        Reply reply = notes.exchange();

        JsonNode body = reply.ok();
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
        assertThat(body.propertyNames())
                .containsExactly("access_token", "token_type", "expires_in", "expires_at", "scope", "resource");
        assertThat(Instant.parse(body.get("expires_at").asString()))
                .isBetween(Instant.now(), Instant.now().plusSeconds(55));
        SignedJWT token = SignedJWT.parse(body.get("access_token").asString());
        assertThat(token.verify(new ECDSAVerifier(publishedKeys()
                        .getKeyByKeyId(token.getHeader().getKeyID())
                        .toECKey())))
                .isTrue();

        JsonNode claims = userInfo(token.serialize()).ok();
        assertThat(List.of(
                        "/sub",
                        "/aud",
                        "/scope",
                        "/token_use",
                        "/takosumi/capsule_id",
                        "/takosumi/interface_binding_id"))
                .map(pointer -> claims.at(pointer).asString())
                .containsExactly(
                        team.principalId(),
                        app.endpoint(),
                        "mcp.invoke",
                        "interface_oauth",
                        plan.capsuleId(),
                        Protected.idOf(notes.firstBinding()));
        assertThat(notes.events("interface_token.issued")).singleElement().satisfies(event -> {
            assertThat(event.get("actorId").asString()).isEqualTo(team.principalId());
            assertThat(event.at("/details/tokenId")).isEqualTo(claims.get("jti"));
        });
    }

    @Test
    void onlyAMemberWithThePermissionGetsATokenAndARefusalIsNotRecordedAsOne() {
        notes.grant("Role", "admin");
        Team stranger = stack.newTeam().join("admin");

        notes.as(team.join("member")).exchange().refused(404);
        notes.as(stranger).exchange().refused(404);
        team.api()
                .post(notes.path() + "/token", Map.of("permission", "notes.write"))
                .refused(404);
        team.api().post(notes.path() + "/token", Map.of()).refused(400);
        assertThat(notes.events("interface_token.issued")).isEmpty();

        notes.as(team.join("admin")).exchange().ok();
    }

    @Test
    void theServerGetsOnlyTheShortTokenWhichIsOfNoUseAtSepia() {
        assertThat(callThroughTheGateway()).contains("call 1");

        assertThat(app.credentials())
                .singleElement()
                .asString()
                .doesNotContain(team.api().token());
        String token = app.credentials().getFirst().substring("Bearer ".length());
        assertThat(userInfo(token).ok("aud").asString()).isEqualTo(app.endpoint());
        Api thief = team.api().as(token);
        Map<String, ?> ping = Map.of("jsonrpc", "2.0", "id", 1, "method", "ping");
        assertThat(List.of(
                        thief.get("/me"),
                        thief.post(notes.path() + "/token", Map.of("permission", "mcp.invoke")),
                        thief.post("/mcp" + team.path(), ping),
                        thief.post("/mcp/operator-control/v1", ping)))
                .allSatisfy(
                        reply -> assertThat(reply.status()).as(reply.request()).isEqualTo(401));
    }

    @Test
    void aTokenEndsWithItsBindingItsRevisionOrItsPrincipalsMembership() {
        Team revoked = team.join("viewer");
        Team removed = team.join("viewer");
        String binding = notes.grant("Principal", revoked.principalId());
        notes.grant("Principal", removed.principalId());
        List<String> tokens =
                List.of(notes.as(revoked).token(), notes.as(removed).token(), notes.token());
        assertThat(tokens).map(this::isActive).containsExactly(true, true, true);
        assertThat(introspect(tokens.getFirst(), app.origin() + "/other")
                        .get("active")
                        .asBoolean())
                .isFalse();

        team.api().delete(binding).ok();
        assertThat(tokens).map(this::isActive).containsExactly(false, true, true);
        team.api().delete(team.path() + "/members/" + removed.principalId()).ok();
        assertThat(tokens).map(this::isActive).containsExactly(false, false, true);
        team.update(plan.capsuleId(), Map.of("variables", Map.of("endpoint", app.endpoint() + "/v2")));
        assertThat(tokens).map(this::isActive).containsExactly(false, false, false);
        assertThat(notes.exchange().ok("resource").asString()).isEqualTo(app.endpoint() + "/v2");
    }

    @Test
    void aTokenEndsWithThePersonalTokenOrTheGrantThatWasExchangedForIt() {
        Team kim = team.join("viewer");
        notes.grant("Principal", kim.principalId());
        JsonNode personal = kim.api().post("/tokens", Map.of("name", "script")).ok();
        Browser browser = Browser.signedInAs(kim);
        JsonNode delegated = introspector.signIn(browser, Map.of("scope", "capsules:read"));
        List<String> tokens = Stream.of(
                        kim.api().as(personal.get("secret").asString()), introspector.api(delegated), kim.api())
                .map(api -> notes.as(new Team(api, kim.workspaceId(), kim.principalId(), kim.operator()))
                        .token())
                .toList();
        assertThat(tokens).map(this::isActive).containsExactly(true, true, true);

        kim.api().delete("/tokens/" + personal.at("/token/id").asString()).ok();
        assertThat(tokens).map(this::isActive).containsExactly(false, true, true);
        browser.open("/account").press("Disconnect").ok();
        assertThat(tokens).map(this::isActive).containsExactly(false, false, true);
    }

    /** Signs the same claims with an earlier time, so that the story need not wait for a whole lifetime. */
    @Test
    void aTokenIsRefusedOnceItHasExpiredAndWhenItIsNotSigned() throws Exception {
        SignedJWT real = SignedJWT.parse(notes.token());
        ECKey key = privateKeys().getKeyByKeyId(real.getHeader().getKeyID()).toECKey();
        Instant end = Instant.ofEpochSecond(Instant.now().getEpochSecond() + 2);
        String ending = resign(real, key, end);

        assertThat(isActive(resign(real, key, end.plusSeconds(50)))).isTrue();
        await().atMost(Duration.ofSeconds(30)).until(() -> userInfo(ending).status() == 401);
        assertThat(Instant.now()).isAfterOrEqualTo(end);
        assertThat(isActive(resign(real, key, Instant.now().minusSeconds(1)))).isFalse();
        assertThat(isActive(new PlainJWT(real.getJWTClaimsSet()).serialize())).isFalse();
    }

    @Test
    void aRotationPublishesTheNextKeyFirstAndAnImmediateOneEndsEveryToken() throws Exception {
        team.join("owner").api().post("/signing-keys/rotate").refused(403);
        String before = notes.token();
        String key = SignedJWT.parse(before).getHeader().getKeyID();

        team.api().post("/signing-keys/rotate").ok();
        assertThat(publishedKeys().size()).isEqualTo(2);
        assertThat(SignedJWT.parse(notes.token()).getHeader().getKeyID()).isEqualTo(key);
        assertThat(isActive(before)).isTrue();

        team.api().post("/signing-keys/rotate", Map.of("immediately", true)).ok();
        assertThat(publishedKeys().getKeyByKeyId(key)).isNull();
        assertThat(isActive(before)).isFalse();
        assertThat(isActive(notes.token())).isTrue();
    }

    @Test
    void noTokenOrKeyIsInTheLedgerALogOrAWorkflowsHistory() throws Exception {
        app.serve(Protected.proofOf(team, plan), Protected.proofOf(team));
        Protected declared = Protected.declare(team, "declared", app.origin() + "/declared");
        declared.awaitReady();
        assertThat(callThroughTheGateway()).contains("call 1");
        String token = notes.token();
        userInfo(token).ok();
        userInfo(token + "x");
        List<String> secrets = new ArrayList<>(List.of(team.api().token()));
        // Every token that this key has signed, the probes too, starts with this header.
        secrets.add(token.substring(0, token.indexOf('.')));
        privateKeys().getKeys().forEach(key -> secrets.add(key.toECKey().getD().toString()));

        new Traces(stack, team).assertAbsent(secrets.toArray(String[]::new));
        assertThat(stack.history("ownership-" + declared.id()) + publishedKeys().toString(false))
                .contains(declared.id())
                .doesNotContain(secrets);
    }

    private String callThroughTheGateway() {
        Map<String, ?> call =
                Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", Map.of("name", "count"));
        return team.api().post("/mcp" + notes.path(), call).ok().toString();
    }

    /** By both of the ways that a server can ask, which must agree. */
    private boolean isActive(String token) {
        boolean active = introspect(token, app.endpoint()).get("active").asBoolean();
        assertThat(userInfo(token).status()).isEqualTo(active ? 200 : 401);
        return active;
    }

    private Reply userInfo(String token) {
        return team.api().as(token).get("/oauth/userinfo");
    }

    private JsonNode introspect(String token, String resource) {
        return introspector
                .post("/oauth/introspect", Map.of("token", token, "resource", resource))
                .ok();
    }

    private JWKSet publishedKeys() throws Exception {
        return JWKSet.parse(team.api().as("").get("/oauth/jwks").text());
    }

    private JWKSet privateKeys() throws Exception {
        JsonNode ring = Json.MAPPER.readTree(new Seals(stack).open("signing-keys/issuer"));
        return JWKSet.parse("{\"keys\":" + ring.findValuesAsString("privateJwk") + "}");
    }

    private static String resign(SignedJWT real, ECKey key, Instant expiry) throws Exception {
        var token = new SignedJWT(
                real.getHeader(),
                new JWTClaimsSet.Builder(real.getJWTClaimsSet())
                        .issueTime(Date.from(expiry.minusSeconds(55)))
                        .expirationTime(Date.from(expiry))
                        .build());
        token.sign(new ECDSASigner(key));
        return token.serialize();
    }
}
