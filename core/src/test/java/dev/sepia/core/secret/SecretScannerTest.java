package dev.sepia.core.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SecretScannerTest {
    private static final SecretMask NONE = SecretMask.of(List.of());

    /** Assembled here, so that this file does not look like a leak itself. */
    static Stream<String> credentials() {
        return Stream.of(
                "-----BEGIN " + "OPENSSH PRIVATE KEY-----",
                "postgres://app:" + "hunter2@db.example.test/app",
                "eyJhbGciOiJub25lIn0" + ".eyJzdWIiOiJ0ZXN0In0.",
                "use sk-proj-" + "a1".repeat(12),
                "ghp_" + "a1".repeat(18),
                "AKIA" + "A1".repeat(8),
                "Authorization: Bearer " + "a1".repeat(10),
                "Server=db;Password=" + "hunter2");
    }

    @ParameterizedTest
    @MethodSource("credentials")
    void findsCredentialsAsValuesAndAsKeysWithoutRepeatingThem(String credential) {
        JsonNode asValue = Json.MAPPER.valueToTree(Map.of("notes", List.of("fine", credential)));
        JsonNode asKey = Json.MAPPER.valueToTree(Map.of(credential, true));

        assertThat(SecretScanner.scan("document", asValue, NONE).orElseThrow().path())
                .isEqualTo("document.notes[1]");
        assertThat(SecretScanner.scan("document", asKey, NONE).orElseThrow().path())
                .isEqualTo("document");
    }

    @ParameterizedTest
    @ValueSource(strings = {"password", "apiKey", "X-API-KEY", "client_secret", "accessToken"})
    void findsAValueUnderACredentialsName(String key) {
        assertThat(SecretScanner.scan("", Json.MAPPER.valueToTree(Map.of(key, "correct horse")), NONE))
                .isPresent();
    }

    @Test
    void passesTalkAboutCredentials() {
        JsonNode document = Json.MAPPER.readTree("""
                {"maxTokens": 4096, "tokenEndpoint": "https://id.example.test:8443/token?for=a@example.test",
                 "title": "Basic settings", "help": "Send a Bearer token. Your password: the usual one.",
                 "authorization": "oauth2", "properties": {"password": {"type": "string"}},
                 "bucket": "task-queue-for-the-research-team-2027", "git": "ssh://git@example.test:22/app"}""");

        assertThat(SecretScanner.scan("", document, NONE)).isEmpty();
    }

    @Test
    void findsAKnownSecretOfNoParticularShape() {
        JsonNode document = Json.MAPPER.valueToTree(Map.of("hint", "try plum-orchard"));

        assertThat(SecretScanner.scan("", document, SecretMask.of(List.of("plum-orchard"))))
                .isPresent();
    }
}
