package dev.sepia.core.declaration;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The types of Interface that Sepia understands. Each has one input that holds its URL. */
public enum Profile {
    MCP_SERVER("mcp.server", "endpoint", "mcp.invoke", "2025-11-25", "2026-07-28"),
    UI_SURFACE("interface.ui.surface", "url", "ui.open", "1"),
    FILE_HANDLER("interface.file.handler", "openUrl", "file.open", "1");

    private final String type;
    private final String urlInput;
    private final String permission;
    private final ImmutableList<String> versions;

    Profile(String type, String urlInput, String permission, String... versions) {
        this.type = type;
        this.urlInput = urlInput;
        this.permission = permission;
        this.versions = ImmutableList.copyOf(versions);
    }

    public static Optional<Profile> ofType(String type) {
        return Stream.of(values()).filter(profile -> profile.type.equals(type)).findFirst();
    }

    /** The profile whose rules apply to the spec: both its type and its version are known. */
    static Optional<Profile> of(InterfaceSpec spec) {
        return ofType(spec.type()).filter(profile -> profile.versions.contains(spec.version()));
    }

    public String type() {
        return type;
    }

    public String permission() {
        return permission;
    }

    public List<String> versions() {
        return versions;
    }

    /** The URL of a Resolved Interface of this profile. */
    public String urlIn(Map<String, JsonNode> resolvedInputs) {
        return requireNonNull(resolvedInputs.get(urlInput)).asString();
    }

    /** A browser opens the others by their URL alone, so no token could reach them. */
    public boolean takesTokens() {
        return this == MCP_SERVER;
    }

    String urlInput() {
        return urlInput;
    }

    void checkSpec(String field, InterfaceSpec spec) {
        if (!spec.inputs().containsKey(urlInput)) {
            throw Fields.invalid(field + ".inputs." + urlInput, "is required for the type " + type);
        }
        JsonNode document = spec.document();
        switch (this) {
            case MCP_SERVER -> {
                if (!"streamable-http".equals(document.path("transport").stringValue(""))) {
                    throw Fields.invalid(field + ".document.transport", "must be \"streamable-http\"");
                }
            }
            case UI_SURFACE -> {
                if (!document.path("launcher").booleanValue(false)) {
                    throw Fields.invalid(field + ".document.launcher", "must be true");
                }
            }
            case FILE_HANDLER -> {
                if (countWords(field, document, "mimeTypes") + countWords(field, document, "extensions") == 0) {
                    throw Fields.invalid(field + ".document", "must list at least one of mimeTypes or extensions");
                }
            }
        }
    }

    private static int countWords(String field, JsonNode document, String key) {
        JsonNode list = document.path(key);
        boolean words = list.isArray()
                && list.valueStream().noneMatch(word -> word.stringValue("").isBlank());
        if (!list.isMissingNode() && !words) {
            throw Fields.invalid(field + ".document." + key, "must be a list of strings that are not blank");
        }
        return list.size();
    }
}
