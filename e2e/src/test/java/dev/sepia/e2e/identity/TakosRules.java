package dev.sepia.e2e.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;

/** What Takos demands of each record. Takos drops one that falls short without a word; here it fails the story. */
record TakosRules(String workspace, String subject) {
    private static final String API_VERSION = "takosumi.dev/v1alpha1";

    void checkInterface(JsonNode entry, String type) {
        checkRecord(entry, "Interface");
        assertThat(text(entry, "/metadata/name")).matches("[A-Za-z][A-Za-z0-9_.-]{0,127}");
        assertThat(text(entry, "/metadata/ownerRef/kind")).isIn("Workspace", "Capsule", "Resource");
        assertThat(text(entry, "/metadata/ownerRef/id")).isNotBlank();
        assertThat(text(entry, "/spec/type")).isEqualTo(type);
        assertThat(text(entry, "/spec/version")).isNotBlank();
        assertThat(text(entry, "/spec/access/visibility")).isIn("private", "workspace", "public");
        if (entry.at("/spec/access").has("resourceUriInput")) {
            assertThat(text(entry, "/spec/access/resourceUriInput")).isNotBlank();
        }
        assertThat(text(entry, "/status/phase")).isEqualTo("Resolved");
        assertThat(number(entry, "/status/observedGeneration")).isEqualTo(number(entry, "/metadata/generation"));
        assertThat(number(entry, "/status/resolvedRevision")).isPositive();
    }

    void checkLauncher(JsonNode entry) {
        checkInterface(entry, "interface.ui.surface");
        if (!text(entry, "/metadata/ownerRef/kind").equals("Capsule")) {
            assertThat(text(entry, "/metadata/ownerRef/kind")).isEqualTo("Resource");
            assertThat(text(entry, "/launcherOwner/capsuleId")).isNotBlank();
        }
    }

    void checkBinding(JsonNode binding, JsonNode target, String permission, Set<String> deliveries) {
        checkRecord(binding, "InterfaceBinding");
        assertThat(text(binding, "/spec/interfaceId")).isEqualTo(text(target, "/metadata/id"));
        assertThat(List.of(text(binding, "/spec/subjectRef/kind"), text(binding, "/spec/subjectRef/id")))
                .containsExactly("Principal", subject);
        assertThat(binding.at("/spec/permissions")).map(JsonNode::asString).contains(permission);
        assertThat(text(binding, "/spec/delivery/type")).isIn(deliveries);
        assertThat(binding.at("/spec/delivery").propertyNames()).doesNotContain("credentialRef", "options");
        assertThat(text(binding, "/status/phase")).isEqualTo("Ready");
        assertThat(number(binding, "/status/observedInterfaceRevision"))
                .isEqualTo(number(target, "/status/resolvedRevision"));
    }

    static void checkToken(JsonNode reply, JsonNode target, String permission, String delegated) {
        Instant now = Instant.now();
        assertThat(text(reply, "/access_token")).matches("\\S{1,8192}").isNotEqualTo(delegated);
        assertThat(text(reply, "/token_type")).isEqualTo("Bearer");
        assertThat(number(reply, "/expires_in")).isBetween(1L, 60L);
        assertThat(Instant.parse(text(reply, "/expires_at"))).isAfter(now).isBeforeOrEqualTo(now.plusSeconds(60));
        assertThat(text(reply, "/scope")).isEqualTo(permission);
        assertThat(reply.has("refresh_token")).isFalse();

        HttpUrl endpoint = HttpUrl.get(text(target, "/status/resolvedInputs/endpoint"));
        String audience = text(target, "/status/resolvedInputs/" + text(target, "/spec/access/resourceUriInput"));
        assertThat(endpoint.toString()).matches("https://[^@?#]+");
        assertThat(List.of(text(reply, "/resource"), HttpUrl.get(audience).toString()))
                .containsOnly(endpoint.toString());
    }

    /** A null where a field should be absent makes Takos discard the entry, the list or the token. */
    static void checkNoNull(JsonNode reply) {
        assertThat(reply.isNull()).as("A field is null").isFalse();
        reply.forEach(TakosRules::checkNoNull);
    }

    static String text(JsonNode record, String pointer) {
        assertThat(record.at(pointer).isString())
                .as("%s is a string in %s", pointer, record)
                .isTrue();
        return record.at(pointer).asString();
    }

    private static long number(JsonNode record, String pointer) {
        assertThat(record.at(pointer).isIntegralNumber())
                .as("%s is an integer in %s", pointer, record)
                .isTrue();
        return record.at(pointer).asLong();
    }

    private void checkRecord(JsonNode record, String kind) {
        assertThat(List.of(text(record, "/apiVersion"), text(record, "/kind"), text(record, "/metadata/workspaceId")))
                .containsExactly(API_VERSION, kind, workspace);
        assertThat(text(record, "/metadata/id")).isNotBlank();
        assertThat(number(record, "/metadata/generation")).isPositive();
    }
}
