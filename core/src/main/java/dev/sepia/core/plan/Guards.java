package dev.sepia.core.plan;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installconfig.InstallConfig;
import dev.sepia.core.installconfig.InstallConfigs;
import dev.sepia.core.json.Json;
import java.util.TreeMap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

@Component
public class Guards {
    private final InstallConfigs configs;
    private final ObjectProvider<GuardedInput> others;

    Guards(InstallConfigs configs, ObjectProvider<GuardedInput> others) {
        this.configs = configs;
        this.others = others;
    }

    /** The inputs of a locked Capsule, as they are now. */
    public Guard of(Capsule capsule) {
        InstallConfig config = configs.of(capsule);
        var inputs = new TreeMap<String, String>();
        inputs.put("state", String.valueOf(capsule.deployment().stateVersionId()));
        inputs.put("variables", Long.toString(config.variablesRevision()));
        inputs.put("install_config", Json.digest(config.settings()));
        others.forEach(input -> inputs.put(input.name(), input.fingerprint(capsule)));
        return new Guard(inputs);
    }
}
