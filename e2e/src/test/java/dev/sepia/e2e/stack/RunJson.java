package dev.sepia.e2e.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import tools.jackson.databind.JsonNode;

/** A Run as the API returned it. */
public record RunJson(JsonNode json) {
    public String id() {
        return text("id");
    }

    public String capsuleId() {
        return text("capsuleId");
    }

    public String status() {
        return text("status");
    }

    /** Its path in the API. */
    public String path() {
        return "/runs/" + id();
    }

    public String text(String field) {
        assertThat(json.has(field)).as("%s in %s", field, json).isTrue();
        return json.get(field).asString();
    }

    public JsonNode step(String name) {
        return json.get("steps")
                .valueStream()
                .filter(step -> step.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @CanIgnoreReturnValue
    public RunJson is(String status) {
        assertThat(status()).as("%s", json).isEqualTo(status);
        return this;
    }

    /** Asserts that every step has succeeded. */
    @CanIgnoreReturnValue
    public RunJson isComplete() {
        assertThat(json.get("steps")
                        .valueStream()
                        .map(step -> step.get("status").asString()))
                .as("%s", json)
                .containsOnly("succeeded");
        return is("succeeded");
    }

    /** Asserts that it failed, and returns why. */
    public String failure() {
        return is("failed").text("errorMessage");
    }
}
