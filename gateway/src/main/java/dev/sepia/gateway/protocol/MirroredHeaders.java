package dev.sepia.gateway.protocol;

import static io.modelcontextprotocol.spec.McpSchema.METHOD_PROMPT_GET;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_RESOURCES_READ;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_TOOLS_CALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations.Annotation;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The parts of a request that the stateless revision repeats in HTTP headers. */
public record MirroredHeaders(Map<String, String> values) {
    public static final MirroredHeaders NONE = new MirroredHeaders(Map.of());

    private static final CharMatcher PLAIN = CharMatcher.inRange(' ', '~');

    public static MirroredHeaders ofRequest(String method, JsonNode params) {
        String name = switch (method) {
            case METHOD_TOOLS_CALL, METHOD_PROMPT_GET -> params.path("name").stringValue("");
            case METHOD_RESOURCES_READ -> params.path("uri").stringValue("");
            default -> "";
        };
        return new MirroredHeaders(
                name.isEmpty()
                        ? Map.of(Headers.MCP_METHOD, method)
                        : Map.of(Headers.MCP_METHOD, method, Headers.MCP_NAME, name));
    }

    /** The arguments that a tool's schema marks with {@code x-mcp-header}. */
    public static MirroredHeaders ofArguments(List<Annotation> marked, JsonNode arguments) {
        Map<String, String> values = new HashMap<>();
        for (Annotation annotation : marked) {
            JsonNode value = arguments;
            for (String step : annotation.path()) {
                value = value.path(step);
            }
            if (value.isValueNode() && !value.isNull()) {
                values.put(Headers.MCP_PARAM_PREFIX + annotation.name(), text(value));
            }
        }
        return new MirroredHeaders(values);
    }

    /** Text that is not plain ASCII travels in Base64, so no argument can end its header. */
    public Map<String, String> encoded() {
        return values.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> encode(entry.getValue())));
    }

    /** Refuses a request that lacks one of these headers, or has another value in it. */
    public Optional<Reply> mismatchWith(Function<String, @Nullable String> received) {
        return values.keySet().stream()
                .filter(name -> !matches(received.apply(name), requireNonNull(values.get(name))))
                .findFirst()
                .map(name -> Reply.error(
                        ErrorCodes.HEADER_MISMATCH, "The header " + name + " is missing, or differs from the body."));
    }

    private static String text(JsonNode value) {
        return value.isNumber() && value.canConvertToLong() ? Long.toString(value.longValue()) : value.asString();
    }

    private static boolean matches(@Nullable String header, String expected) {
        try {
            return header != null && expected.equals(McpHeaderDecoder.decodeValue(header));
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static String encode(String value) {
        return PLAIN.matchesAllOf(value)
                        && value.equals(value.strip())
                        && !value.startsWith(Headers.BASE64_VALUE_PREFIX)
                ? value
                : Headers.BASE64_VALUE_PREFIX
                        + Base64.getEncoder().encodeToString(value.getBytes(UTF_8))
                        + Headers.BASE64_VALUE_SUFFIX;
    }
}
