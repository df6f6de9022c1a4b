package dev.sepia.e2e.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.json.Json;
import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;

/** An HTTP reply. Its accessors assert the status, so a story reads as what a user expects. */
public record Reply(String request, int status, HttpHeaders headers, String text) {
    public JsonNode json() {
        return Json.MAPPER.readTree(text);
    }

    @CanIgnoreReturnValue
    public JsonNode ok() {
        assertThat(status).as("%s answered %s", request, text).isBetween(200, 299);
        return json();
    }

    /** One member of a successful reply, such as {@code run}. */
    @CanIgnoreReturnValue
    public JsonNode ok(String envelope) {
        return ok().required(envelope);
    }

    /** The message of an error reply. */
    @CanIgnoreReturnValue
    public String refused(int expected) {
        assertThat(status).as("%s answered %s", request, text).isEqualTo(expected);
        return json().at("/error/message").asString();
    }

    public String header(String name) {
        return headers.firstValue(name).orElseThrow();
    }
}
