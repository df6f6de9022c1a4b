package dev.sepia.api.oauth;

import dev.sepia.core.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;

/** JSON from a filter, where no message converter is at hand. */
final class JsonReplies {
    private JsonReplies() {}

    static void write(HttpServletResponse response, int status, Object body) throws IOException {
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(body));
    }
}
