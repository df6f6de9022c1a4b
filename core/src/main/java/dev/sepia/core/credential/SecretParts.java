package dev.sepia.core.credential;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.sepia.core.json.Json;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds the secrets inside a credential that is a JSON, INI or YAML document, since a provider may print one alone. */
final class SecretParts {
    private static final Pattern SETTING = Pattern.compile("(?:([\\s\\w.-]*+)[=:]\\s*+)?(.*)", Pattern.DOTALL);
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)secret|passw|token|key");

    /** Hiding these would withhold ordinary Outputs, such as any URL with a Google project's id in it. */
    private static final Set<String> PUBLIC_KEYS = Set.of(
            "type",
            "project_id",
            "quota_project_id",
            "client_id",
            "client_email",
            "auth_uri",
            "token_uri",
            "auth_provider_x509_cert_url",
            "client_x509_cert_url",
            "universe_domain",
            "role_arn",
            "server");

    private SecretParts() {}

    /** The text itself, and its parts. */
    static Stream<String> of(String text) {
        Stream<String> parts;
        try {
            parts = fields("", Json.MAPPER.readTree(text));
        } catch (JacksonException _) {
            parts = text.lines()
                    .map(SETTING::matcher)
                    .filter(Matcher::matches)
                    .flatMap(line -> ifSecret(
                            requireNonNullElse(line.group(1), "").strip(),
                            CharMatcher.anyOf("\"' \t").trimFrom(line.group(2))));
        }
        return Stream.concat(Stream.of(text), parts);
    }

    private static Stream<String> fields(String key, JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream().flatMap(field -> fields(field.getKey(), field.getValue()));
        }
        return node.isString()
                ? ifSecret(key, node.asString())
                : node.valueStream().flatMap(item -> fields(key, item));
    }

    private static Stream<String> ifSecret(String key, String value) {
        int shortest = SECRET_KEY.matcher(key).find() ? 8 : 20;
        return value.length() < shortest || PUBLIC_KEYS.contains(key) ? Stream.empty() : Stream.of(value);
    }
}
