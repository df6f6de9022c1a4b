package dev.sepia.e2e.connection;

import static dev.sepia.e2e.stack.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.credential.Traces;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Modules;
import dev.sepia.e2e.stack.Team;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each person signs in to a server with OAuth, and their agents call it in their name. */
class SigningInToAServerTest extends ConnectionStory {
    SigningInToAServerTest() {
        super(DevStack.shared());
    }

    @Test
    void eachPersonCallsWithTheirOwnTokensUntilTheySignOutOrLeave() throws SQLException {
        String id = ready();
        Team member = admin.join("member");
        int before = sealed();

        assertThat(tools(member)).isEmpty();
        assertThat(call(member, WHOAMI))
                .contains(
                        "needs you to sign in",
                        new Cli(member)
                                .json("connections", "sign-in", "tracker")
                                .get("url")
                                .asString(),
                        "did not run");
        signIn(member, id, server, "lee");
        assertThat(call(member, WHOAMI)).isEqualTo("lee");
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        assertThat(server.authorizations.getLast())
                .containsEntry("resource", server.url())
                .containsEntry("scope", "read");

        new Cli(member).ok("connections", "sign-out", "tracker");
        assertThat(call(member, WHOAMI)).contains("needs you to sign in");
        assertThat(server.revoked).containsExactly(server.issued.getLast());
        signIn(member, id, server, "lee");
        assertThat(sealed()).isEqualTo(before + 1);
        admin.operator()
                .delete(admin.path() + "/members/" + member.principalId())
                .ok();
        assertThat(sealed()).isEqualTo(before);
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
    }

    @Test
    void aServerThatRegistersNobodyNeedsAClientFromTheAdmin() {
        server.metadata.remove("registration_endpoint");

        String advice = tryToAdd(Map.of()).refused(409);
        String id = add(Map.of("client", Map.of("id", "by-hand", "secret", "mistyped")));
        assertThat(browser(admin)
                        .open(server.consent(begin(admin, id).leavesFor(), "kim"))
                        .refused(409))
                .contains("invalid_client");
        admin.api()
                .put(
                        path(id) + "/server",
                        Map.of("client", Map.of("id", "by-hand", "secret", ExternalServer.CLIENT_SECRET + "\n")))
                .ok();
        signIn(admin, id, server, "kim");

        assertThat(advice)
                .contains("with the redirect URI "
                        + server.authorizations.getLast().get("redirect_uri") + ",");
    }

    @Test
    void aToolThatNeedsMoreScopesAsksForThemAndKeepsTheOthers() {
        String id = ready();

        assertThat(call(admin, "tracker__wipe")).contains("needs more access", "did not run");
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        assertThat(new Cli(admin).ok("connections", "list")).contains("needs more access");
        signIn(admin, id, server, "kim");

        assertThat(server.authorizations.getLast()).containsEntry("scope", "read write");
        assertThat(call(admin, "tracker__wipe")).isEqualTo("kim");
    }

    @Test
    void anOutageKeepsTheSignInAndOnlyAWithdrawnGrantEndsIt() {
        String id = ready();
        server.forget("access");
        server.overrides.put(
                "/token", exchange -> ExternalServer.answer(exchange, 503, Map.of("error", server.issued.getLast())));

        String duringOutage = call(admin, WHOAMI);
        assertThat(duringOutage).contains("HTTP 503", "did not run");
        server.overrides.clear();
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        String signedIn = admin.api().get(path(id)).text();
        assertThat(signedIn).contains("signedInAt");
        server.forget("access");
        server.forget("refresh");
        String afterWithdrawal = call(admin, WHOAMI);

        assertThat(afterWithdrawal).contains("needs you to sign in again");
        assertThat(admin.api().get(path(id)).text()).doesNotContain("signedInAt");
        assertThat(duringOutage + signedIn + afterWithdrawal)
                .doesNotContain(server.issued)
                .doesNotContain(ExternalServer.CLIENT_SECRET);
    }

    @Test
    void aNewRefreshTokenOutlastsAFailureOfTheLedger() throws SQLException {
        ready();
        server.forget("access");
        try (var database = stack.database();
                var statement = database.createStatement()) {
            statement.execute("""
        create sequence writes;
        create function fail_once() returns trigger language plpgsql as $$
        begin
            if nextval('writes') = 1 then raise cannot_connect_now; end if;
            return new;
        end $$;
        create trigger fail_once before insert on sealed_chunk
            for each row when (new.name like 'gateway-mcp-tokens/%') execute function fail_once()""");
            try {
                assertThat(call(admin, WHOAMI)).isEqualTo("kim");
                assertThat(statement
                                .executeQuery("select from writes where last_value = 2")
                                .next())
                        .isTrue();
            } finally {
                statement.execute("drop function fail_once cascade; drop sequence writes");
            }
        }
        assertThat(server.refreshes).hasValue(1);
    }

    @Test
    void withoutARefreshTokenTheSignInEndsWithItsToken() {
        server.issuesRefreshTokens = false;
        String id = ready();
        server.forget("access");
        assertThat(call(admin, WHOAMI)).contains("needs you to sign in again");
        assertThat(admin.api().get(path(id)).text()).doesNotContain("signedInAt");

        server.tokenSeconds = 5;
        signIn(admin, id, server, "kim");
        await().until(() -> !admin.api().get(path(id)).text().contains("signedInAt"));
        assertThat(new Cli(admin).ok("connections", "list")).contains("not signed in");

        server.overrides.put(
                "/token",
                exchange -> ExternalServer.answer(
                        exchange, 200, Map.of("token_type", "bearer", "access_token", "worthless")));
        assertThat(browser(admin)
                        .open(server.consent(begin(admin, id).leavesFor(), "kim"))
                        .refused(409))
                .contains("turned down the token");
    }

    @Test
    void noSecretIsInALogAReplyOrAPlainColumn() throws Exception {
        ExternalServer keyed = anotherServer();
        keyed.key = "key-" + UUID.randomUUID();
        add(Map.of("name", "keyed", "url", keyed.url(), "header", Map.of("value", keyed.key)));
        String id = ready();
        admin.install("greeter", Modules.of(Modules.GREETER).url(), Map.of());
        server.forget("access");
        server.forget("refresh");
        assertThat(call(admin, WHOAMI)).contains("sign in again");
        signIn(admin, id, server, "kim");
        server.forget("access");
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        // A code that is on its way through Sepia's own sign-in page waits in the session.
        new Browser(admin.api().url())
                .open(server.consent(begin(admin, id).leavesFor(), "kim"))
                .ok();

        String[] secrets = Stream.concat(server.issued.stream(), Stream.of(keyed.key, ExternalServer.CLIENT_SECRET))
                .toArray(String[]::new);
        new Traces(DevStack.shared(), admin).assertAbsent(secrets);
        assertThat(admin.api().get(admin.path() + "/mcp-connections").text() + calls())
                .contains(id)
                .doesNotContain(secrets);
    }

    @Test
    void everybodySignsInAgainWhenTheHostChanges() {
        String id = ready();
        ExternalServer moved = anotherServer();
        admin.api().put(path(id) + "/server", Map.of()).ok();
        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        String underWay = server.consent(begin(admin, id).leavesFor(), "kim");

        admin.api().put(path(id) + "/server", Map.of("url", moved.url())).ok();

        assertThat(browser(admin).open(underWay).refused(409)).contains("has changed tracker");
        assertThat(call(admin, WHOAMI)).contains("needs you to sign in");
        assertThat(moved.presented).containsOnly("");
        signIn(admin, id, moved, "kim there");
        assertThat(call(admin, WHOAMI)).isEqualTo("kim there");
    }

    @Test
    void anotherAuthorizationServerWaitsForAnAdminAndThenForEachPerson() {
        String id = ready();
        ExternalServer other = anotherServer();
        server.resourceMetadata.put("authorization_servers", List.of(other.origin()));
        server.forget("access");

        assertThat(call(admin, WHOAMI)).isEqualTo("kim");
        assertThat(other.refreshes).hasValue(0);
        assertThat(begin(admin, id).refused(409)).contains("sepia connections update tracker");
        admin.api().put(path(id) + "/server", Map.of()).ok();

        assertThat(call(admin, WHOAMI)).contains("needs you to sign in");
        assertThat(begin(admin, id).leavesFor().toString()).startsWith(other.origin());
    }

    @Test
    void onlyTheAnswerToThisBrowsersOwnRequestFromThatIssuerCounts() {
        String id = add(Map.of());
        Team member = admin.join("member");
        Map<UnaryOperator<String>, String> changes = Map.of(
                answer -> answer.replace("state=", "state=x"), "not the answer to your latest sign-in",
                answer -> answer.replace("iss=", "iss=x"), "does not come from",
                answer -> answer.replace("iss=", "other="), "does not come from");

        changes.forEach((change, cause) -> assertThat(browser(admin)
                        .open(change.apply(server.consent(begin(admin, id).leavesFor(), "kim")))
                        .refused(400))
                .contains(cause));
        String elsewhere = server.consent(begin(admin, id).leavesFor(), "kim").replace("/callback/", "/callback/0");
        assertThat(browser(admin).open(elsewhere).refused(404)).contains("no such sign-in");
        String denied =
                server.consent(begin(admin, id).leavesFor(), "kim").replaceFirst("code=[^&]*", "error=access_denied");
        assertThat(browser(admin).open(denied).refused(409)).contains("access_denied");
        String answer = server.consent(begin(admin, id).leavesFor(), "kim");
        browser(member).open(answer).refused(404);
        assertThat(server.issued).allMatch(token -> token.startsWith("code"));
        browser(admin).open(answer).ok();
        browser(admin).open(answer).refused(404);
    }

    @Test
    void metadataThatWouldPutTokensAtRiskIsRefused() {
        Map<String, Object> sound = Map.copyOf(server.metadata);
        Map<Map<String, ?>, String> causes = Map.of(
                Map.of("issuer", server.origin() + "/other"), "names another issuer",
                Map.of("code_challenge_methods_supported", List.of("plain")), "PKCE with S256",
                Map.of("authorization_endpoint", "javascript:alert(1)"), "no valid authorization_endpoint",
                Map.of("token_endpoint_auth_methods_supported", List.of("private_key_jwt")), "takes none of",
                Map.of("padding", "x".repeat(1 << 20)), "more than 1 MiB");

        causes.forEach((change, cause) -> {
            server.metadata.putAll(change);
            assertThat(tryToAdd(Map.of()).refused(409)).contains(cause);
            server.metadata.clear();
            server.metadata.putAll(sound);
        });
        server.resourceMetadata.put("resource", server.origin() + "/m");
        assertThat(tryToAdd(Map.of()).refused(409)).contains("meant for another resource");
    }
}
