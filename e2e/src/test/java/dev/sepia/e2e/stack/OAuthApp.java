package dev.sepia.e2e.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.sepia.core.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An OAuth client of Sepia. Nothing listens at its redirect URI: a story reads the code from the redirect.
 *
 * @param secret null for a public client
 */
public record OAuthApp(URI sepia, String clientId, String secret, String redirectUri) {
    public static final String CALLBACK = "https://app.example.test/callback";
    public static final String STATE = "a state, with = & ü";
    public static final String APP_SCOPES = "openid profile email offline_access capsules:read capsules:write";

    private static final CodeVerifier VERIFIER = new CodeVerifier();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A confidential client that the operator registers, with all of an app's scopes. */
    public static OAuthApp registered(Api operator) {
        Map<String, ?> body =
                Map.of("name", "Planner", "redirectUris", List.of(CALLBACK), "scopes", APP_SCOPES.split(" ", -1));
        JsonNode reply = operator.post("/oauth-clients", body).ok();
        return new OAuthApp(
                operator.url(),
                reply.at("/client/id").asString(),
                reply.get("secret").asString(),
                CALLBACK);
    }

    /** A public client that registers itself, as MCP clients do. */
    public static OAuthApp selfRegistered(URI sepia) {
        JsonNode reply = register(sepia, Map.of("client_name", "Agent", "redirect_uris", List.of(CALLBACK)))
                .ok();
        return new OAuthApp(sepia, reply.get("client_id").asString(), null, CALLBACK);
    }

    public static Reply register(URI sepia, Object metadata) {
        String body = metadata instanceof String text ? text : Json.MAPPER.writeValueAsString(metadata);
        return send(HttpRequest.newBuilder(sepia.resolve("/oauth/register"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    /** The link that starts a sign-in, with more parameters, such as {@code scope}. An empty one is left out. */
    public String link(Map<String, String> more) {
        var parameters = new HashMap<>(Map.of(
                "response_type",
                "code",
                "client_id",
                clientId,
                "redirect_uri",
                redirectUri,
                "state",
                STATE,
                "code_challenge",
                CodeChallenge.compute(CodeChallengeMethod.S256, VERIFIER).getValue(),
                "code_challenge_method",
                "S256"));
        parameters.putAll(more);
        parameters.values().removeIf(String::isEmpty);
        return sepia + "/oauth/authorize?" + Browser.encode(parameters);
    }

    /** Allows the app if Sepia asks, and returns the token reply. */
    public JsonNode signIn(Browser person, Map<String, String> more) {
        Browser.Page page = person.open(link(more));
        return redeem(answer(page.status() == 200 ? page.press("Allow") : page).get("code"))
                .ok();
    }

    /** The parameters that the browser brings back. */
    public Map<String, String> answer(Browser.Page last) {
        URI location = last.leavesFor();
        assertThat(location.toString()).startsWith(redirectUri + "?");
        Map<String, String> answer = Browser.decode(location.getRawQuery());
        assertThat(answer).containsEntry("state", STATE).containsEntry("iss", sepia.toString());
        return answer;
    }

    public Reply redeem(String code) {
        return post(
                "/oauth/token",
                Map.of(
                        "grant_type",
                        "authorization_code",
                        "code",
                        code,
                        "redirect_uri",
                        redirectUri,
                        "code_verifier",
                        VERIFIER.getValue()));
    }

    public Reply refresh(JsonNode tokens) {
        return post(
                "/oauth/token",
                Map.of(
                        "grant_type",
                        "refresh_token",
                        "refresh_token",
                        tokens.get("refresh_token").asString()));
    }

    public Reply userInfo(String token) {
        return send(
                HttpRequest.newBuilder(sepia.resolve("/oauth/userinfo")).header("Authorization", "Bearer " + token));
    }

    /** The API, as the holder of this token reply. */
    public Api api(JsonNode tokens) {
        return new Api(sepia, tokens.get("access_token").asString());
    }

    /** A form to one of the issuer's endpoints, with the client's id and secret. */
    public Reply post(String path, Map<String, String> form) {
        var all = new HashMap<>(form);
        all.put("client_id", clientId);
        if (secret != null) {
            all.put("client_secret", secret);
        }
        return send(HttpRequest.newBuilder(sepia.resolve(path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(Browser.encode(all))));
    }

    private static Reply send(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        var response =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        return new Reply(request.uri().getPath(), response.statusCode(), response.headers(), response.body());
    }
}
