package dev.sepia.core.installconfig;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.sepia.core.secret.SecretMask;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Everything but code and state that a plan starts from.
 *
 * @param providerLock the provider versions that the last apply used
 */
public record CapsuleConfiguration(
        InstallSettings settings,
        Variables variables,
        @Nullable String providerLock) {
    public static final CapsuleConfiguration DEFAULT =
            new CapsuleConfiguration(InstallSettings.DEFAULT, Variables.NONE, null);

    public CapsuleConfiguration with(SettingsPatch settingsPatch, VariablesPatch variablesPatch) {
        return new CapsuleConfiguration(settings.with(settingsPatch), variables.with(variablesPatch), providerLock);
    }

    public CapsuleConfiguration with(InstallSettings nextSettings, Variables nextVariables) {
        return new CapsuleConfiguration(nextSettings, nextVariables, providerLock);
    }

    /** The values that win over all others, and whose variables the module must declare. */
    public Map<String, JsonNode> strictVariables() {
        var values = new TreeMap<>(variables.given());
        values.putAll(Maps.filterKeys(variables.supplied(), settings.installContextVariableMapping()::containsKey));
        return values;
    }

    /** The values that the manifest calls secret, which the module may not mark sensitive. */
    public Set<String> manifestSecrets() {
        AdoptedManifest manifest = settings.manifest();
        Map<String, JsonNode> values = variables.all();
        return (manifest == null ? Stream.<String>empty() : manifest.secretVariables().stream())
                .flatMap(name -> Stream.ofNullable(values.get(name)))
                .flatMap(value -> SecretMask.valuesIn(value).stream())
                .collect(Collectors.toSet());
    }

    /** All that a Run's logs and diffs must not show. */
    public Set<String> secrets() {
        return Sets.union(variables.secrets().all(), manifestSecrets());
    }

    /** After a plan that used these values. */
    public CapsuleConfiguration planned(Map<String, JsonNode> values, KnownSecrets found, @Nullable String lock) {
        var secrets = new KnownSecrets(Sets.union(found.inputs(), manifestSecrets()), found.outputs());
        return new CapsuleConfiguration(settings, variables.planned(values, secrets), lock);
    }
}
