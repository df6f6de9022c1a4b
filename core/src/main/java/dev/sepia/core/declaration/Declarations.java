package dev.sepia.core.declaration;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.secret.SecretScanner;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks a declaration when it is written, and the values of its inputs when they are resolved. */
@Component
public class Declarations {
    public static final SecretMask NO_KNOWN_SECRETS = SecretMask.of(List.of());

    private final OutboundGuard guard;

    public Declarations(OutboundGuard guard) {
        this.guard = guard;
    }

    /**
     * Returns the declaration in its clean form.
     *
     * @param prefix what precedes each field's name in a message
     */
    public Declaration check(String prefix, Declaration written) {
        Declaration declaration = written.checked(prefix);
        requireNoSecrets(prefix, declaration, NO_KNOWN_SECRETS);
        InterfaceSpec spec = declaration.spec();
        Profile.of(spec).ifPresent(profile -> {
            profile.checkSpec(prefix + "spec", spec);
            if (spec.inputs().get(profile.urlInput()) instanceof Input.Literal(JsonNode url)) {
                checkUrl(profile, prefix + "spec.inputs." + profile.urlInput() + ".value", url);
            }
        });
        return declaration;
    }

    public static void requireNoSecrets(String prefix, Declaration declaration, SecretMask known) {
        InterfaceSpec spec = declaration.spec();
        ObjectNode literals = Json.MAPPER.createObjectNode();
        spec.inputs().forEach((name, input) -> {
            if (input instanceof Input.Literal(JsonNode value)) {
                literals.set(name, value);
            }
        });
        requireNoSecrets(prefix + "labels", Json.MAPPER.valueToTree(declaration.labels()), known);
        requireNoSecrets(prefix + "spec.document", spec.document(), known);
        requireNoSecrets(prefix + "spec.documentSchema", spec.documentSchema(), known);
        requireNoSecrets(prefix + "spec.inputs", literals, known);
    }

    public static void requireNoSecrets(String field, @Nullable JsonNode value, SecretMask known) {
        Optional.ofNullable(value)
                .flatMap(json -> SecretScanner.scan(field, json, known))
                .ifPresent(finding -> {
                    throw ErrorCode.INVALID_ARGUMENT.exception(
                            "secret_in_interface",
                            "%s holds %s. An Interface is not a place for secrets: remove it."
                                    .formatted(finding.path(), finding.kind()));
                });
    }

    /** Throws unless the URL among the resolved values, if it is known yet, suits the spec's profile. */
    public void checkProfileValues(InterfaceSpec spec, Map<String, JsonNode> values) {
        Profile.of(spec).ifPresent(profile -> {
            JsonNode url = values.get(profile.urlInput());
            if (url != null) {
                checkUrl(profile, "The input " + profile.urlInput(), url);
            }
        });
    }

    /** Throws unless the value of {@code access.resourceUriInput}, if there is one yet, can be a token's audience. */
    public void checkResourceUri(InterfaceSpec spec, Map<String, JsonNode> values) {
        String input = spec.access().resourceUriInput();
        JsonNode uri = input == null ? null : values.get(input);
        if (uri != null) {
            guard.requireEndpoint(PublicUrl.parse("The input " + input, uri));
        }
    }

    private void checkUrl(Profile profile, String field, JsonNode value) {
        URI url = PublicUrl.parse(field, value);
        switch (profile) {
            case MCP_SERVER -> {
                if (url.getRawQuery() != null || url.getRawFragment() != null) {
                    throw Fields.invalid(field, "must have no query and no fragment");
                }
                try {
                    guard.requireEndpoint(url);
                } catch (SepiaException refusal) {
                    throw refusal.code().exception(refusal.reason(), field + " is refused. " + refusal.getMessage());
                }
            }
            case FILE_HANDLER -> {
                if (!(url.getRawPath() + "/").contains("/:id/")) {
                    throw Fields.invalid(field, "must have a path segment :id, where the file's id goes");
                }
            }
            case UI_SURFACE -> {}
        }
    }
}
