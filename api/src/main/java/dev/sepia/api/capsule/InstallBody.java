package dev.sepia.api.capsule;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.credential.ProviderBindingIds;
import dev.sepia.core.change.Installs;
import dev.sepia.core.credential.BoundInstalls;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.dependency.DependencyRequest;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.json.Fields;
import dev.sepia.core.source.PastedSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The body of an install. Only {@code source.url} and {@code capsule.name} are required. */
public record InstallBody(
        @Nullable SourcePart source,
        @Nullable CapsulePart capsule,
        @Nullable Map<String, JsonNode> variables,
        @Nullable String variableFile,
        @Nullable SettingsPatch installConfig,
        @Nullable Options options,
        @Nullable List<DependencyRequest> dependencies) {

    /**
     * Where the module is.
     *
     * @param name accepted for other clients' sake; a Source is known by its URL
     */
    public record SourcePart(
            @Nullable String name,
            @Nullable String url,
            @Nullable String ref,
            @Nullable String path,
            @Nullable ProviderConnectionId authConnectionId) {

        public PastedSource parse() {
            return PastedSource.parse(Fields.required("source.url", url), ref, path);
        }
    }

    public record CapsulePart(
            @Nullable String name, @Nullable String environment) {}

    public record Options(@Nullable ProviderBindingIds providerBindingConnectionIds) {}

    public BoundInstalls.Credentials credentials() {
        ProviderBindingIds ids = options == null ? null : options.providerBindingConnectionIds();
        return new BoundInstalls.Credentials(
                ids == null ? null : ids.bindings(),
                Fields.required("source", source).authConnectionId());
    }

    public Installs.Request toRequest() {
        SourcePart from = Fields.required("source", source);
        CapsulePart target = Fields.required("capsule", capsule);
        return new Installs.Request(
                from.parse(),
                Fields.required("capsule.name", target.name()),
                requireNonNullElse(target.environment(), "production"),
                requireNonNullElse(installConfig, SettingsPatch.NONE),
                VariablesPatch.of(variables, variableFile),
                requireNonNullElse(dependencies, List.of()));
    }

    @Override
    public String toString() {
        return "InstallBody" + capsule;
    }
}
