package dev.sepia.e2e.identity;

import static dev.sepia.e2e.identity.TakosRules.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.OAuthApp;
import dev.sepia.e2e.stack.Reply;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Makes the requests that Takos makes, within Takos's limits, and holds every reply to {@link TakosRules}. */
final class TakosClient {
    private static final int KIBIBYTE = 1024;
    private static final int MEBIBYTE = 1024 * KIBIBYTE;

    final TakosRules rules;

    private final OAuthApp app;
    private JsonNode tokens;

    /** What Takos lists for one of its features. */
    enum Feature {
        TOOLS("mcp.server", "mcp.invoke", "none", "oauth2"),
        SIDEBAR("interface.ui.surface", "ui.open", "none"),
        FILE_HANDLERS("interface.file.handler", "file.open", "none"),
        MODELS("takosumi.ai.gateway", "ai.chat", "oauth2");

        final String type;
        final String permission;
        final ImmutableSet<String> deliveries;

        Feature(String type, String permission, String... deliveries) {
            this.type = type;
            this.permission = permission;
            this.deliveries = ImmutableSet.copyOf(deliveries);
        }
    }

    /** Signs the person in. */
    TakosClient(OAuthApp app, Browser person) throws Exception {
        this.app = app;
        var stranger = new Api(app.sepia(), "");
        var provider = OIDCProviderMetadata.parse(
                stranger.get("/.well-known/openid-configuration").text());
        assertThat(provider.getIssuer().getValue()).isEqualTo(app.sepia().toString());
        assertThat(app.link(Map.of())).startsWith(provider.getAuthorizationEndpointURI() + "?");
        assertThat(provider.getTokenEndpointURI()).isEqualTo(app.sepia().resolve("/oauth/token"));

        var nonce = new Nonce();
        tokens = app.signIn(person, Map.of("scope", OAuthApp.APP_SCOPES, "nonce", nonce.getValue()));
        SignedJWT idToken = SignedJWT.parse(text(tokens, "/id_token"));
        JWSAlgorithm algorithm = idToken.getHeader().getAlgorithm();
        assertThat(algorithm.getName()).isIn("RS256", "PS256", "ES256", "EdDSA");
        JWKSet keys =
                JWKSet.parse(stranger.get(provider.getJWKSetURI().toString()).text());
        String subject = new IDTokenValidator(provider.getIssuer(), new ClientID(app.clientId()), algorithm, keys)
                .validate(idToken, nonce)
                .getSubject()
                .getValue();

        JsonNode userInfo = read(api().get(provider.getUserInfoEndpointURI().toString()), MEBIBYTE);
        String workspace = text(userInfo, "/takosumi/workspace_id");
        assertThat(text(userInfo, "/sub")).isEqualTo(subject);
        assertThat(userInfo.path("workspace_memberships"))
                .map(JsonNode::asString)
                .contains(workspace);
        rules = new TakosRules(workspace, subject);
    }

    void refresh() {
        assertThat(tokens.get("expires_in").asInt())
                .as("Takos refreshes 15 seconds early")
                .isGreaterThan(15);
        tokens = read(app.refresh(tokens), MEBIBYTE);
    }

    /** As far as the review. Returns the install plan. */
    JsonNode planInstall(String name, String url) {
        Api once = api().withHeader("Idempotency-Key", UUID.randomUUID().toString());
        String path = "/workspaces/" + rules.workspace() + "/install-plans";
        Map<String, ?> body = Map.of(
                "source", Map.of("name", name, "url", url, "ref", "main", "path", "."),
                "capsule", Map.of("name", name, "environment", "production"),
                "options", Map.of());
        String id = text(read(once.post(path, body), MEBIBYTE), "/installPlan/id");
        JsonNode progress = read(once.post(path, body), MEBIBYTE);
        assertThat(text(progress, "/installPlan/id")).as("A repeated request").isEqualTo(id);

        for (int reconciles = 0;
                reconciles < 12 && text(progress, "/nextAction").equals("reconcile");
                reconciles++) {
            post("/install-plans/" + id + "/reconcile");
            progress = get("/install-plans/" + id, MEBIBYTE);
        }
        assertThat(text(progress, "/nextAction")).as("%s", progress).isEqualTo("review_run");
        JsonNode plan = progress.get("installPlan");
        JsonNode run = get("/runs/" + text(plan, "/planRunId"), MEBIBYTE).get("run");
        assertThat(text(plan, "/workspaceId")).isEqualTo(rules.workspace());
        assertThat(text(plan, "/sourceId")).isNotBlank();
        assertThat(text(run, "/id")).isEqualTo(text(plan, "/planRunId"));
        for (String field : List.of("/workspaceId", "/capsuleId", "/sourceId", "/sourceSnapshotId")) {
            assertThat(text(run, field)).isEqualTo(text(plan, field));
        }
        return plan;
    }

    /** Approves and applies, each twice, as Takos does when a reply is lost. Returns the apply Run's id. */
    String apply(String planRunId) {
        String run = "/runs/" + planRunId;
        assertThat(text(get(run, MEBIBYTE), "/run/status")).isEqualTo("waiting_approval");
        post(run + "/approve");
        post(run + "/approve");
        assertThat(text(get(run, MEBIBYTE), "/run/status")).isEqualTo("succeeded");
        String applying = text(post(run + "/apply"), "/run/id");
        assertThat(text(post(run + "/apply"), "/run/id")).isEqualTo(applying);
        return applying;
    }

    /** @param capsule the only owner to list; null for any */
    List<JsonNode> list(Feature feature, String capsule) {
        String query = "?workspaceId=" + rules.workspace() + "&permission=" + feature.permission;
        String owner = capsule == null ? "" : "&ownerKind=Capsule&ownerId=" + capsule;
        JsonNode reply = get("/interfaces" + query + "&phase=Resolved&type=" + feature.type + owner, 4 * MEBIBYTE);
        List<JsonNode> entries =
                reply.required("interfaces").valueStream().limit(64).toList();
        for (JsonNode entry : entries) {
            rules.checkInterface(entry, feature.type);
            if (capsule != null) {
                assertThat(List.of(text(entry, "/metadata/ownerRef/kind"), text(entry, "/metadata/ownerRef/id")))
                        .containsExactly("Capsule", capsule);
            }
            JsonNode bindings = get("/interfaces/" + text(entry, "/metadata/id") + "/bindings" + query, 256 * KIBIBYTE);
            assertThat(bindings.required("bindings"))
                    .isNotEmpty()
                    .allSatisfy(binding -> rules.checkBinding(binding, entry, feature.permission, feature.deliveries));
        }
        return entries;
    }

    List<JsonNode> launchers() {
        var entries = new ArrayList<JsonNode>();
        var cursors = new HashSet<String>();
        String first = "/workspaces/" + rules.workspace() + "/ui-surfaces?limit=100";
        int bytes = 0;
        for (String path = first; path != null; ) {
            JsonNode page = get(path, 4 * MEBIBYTE);
            bytes += page.toString().getBytes(UTF_8).length;
            page.required("interfaces").forEach(entries::add);
            path = null;
            if (page.has("nextCursor")) {
                String cursor = text(page, "/nextCursor");
                assertThat(cursor).isNotBlank().isNotIn(cursors);
                cursors.add(cursor);
                assertThat(cursors).hasSizeLessThan(64);
                path = first + "&cursor=" + cursor;
            }
        }
        assertThat(bytes).isLessThanOrEqualTo(8 * MEBIBYTE);
        assertThat(entries).hasSizeLessThanOrEqualTo(512).allSatisfy(rules::checkLauncher);
        return entries;
    }

    String token(Feature feature, JsonNode target) {
        String path = "/interfaces/" + text(target, "/metadata/id") + "/token?workspaceId=" + rules.workspace();
        JsonNode reply = read(api().post(path, Map.of("permission", feature.permission)), 64 * KIBIBYTE);
        TakosRules.checkToken(reply, target, feature.permission, api().token());
        return text(reply, "/access_token");
    }

    JsonNode get(String path) {
        return get(path, 4 * MEBIBYTE);
    }

    @CanIgnoreReturnValue
    JsonNode post(String path) {
        return read(api().post(path, Map.of()), MEBIBYTE);
    }

    private JsonNode get(String path, int limit) {
        return read(api().get(path), limit);
    }

    private Api api() {
        return app.api(tokens).withHeader("Accept", "application/json");
    }

    private static JsonNode read(Reply reply, int limit) {
        assertThat(reply.text().getBytes(UTF_8).length).isLessThanOrEqualTo(limit);
        JsonNode body = reply.ok();
        assertThat(body)
                .as("%s answered %s", reply.request(), reply.text())
                .satisfies(_ -> TakosRules.checkNoNull(body));
        return body;
    }
}
