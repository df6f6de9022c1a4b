package dev.sepia.core.installconfig;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.InstallConfigId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The part of each InstallConfig that is kept in the vault. */
@Component
public class SealedConfigs {
    private final Vault vault;

    SealedConfigs(Vault vault) {
        this.vault = vault;
    }

    record Hidden(Variables variables, @Nullable String providerLock) {}

    /** The sensitive variables and credentials of the Capsule's last apply. */
    public Set<String> inputSecrets(Capsule capsule) {
        return get(capsule.installConfigId()).variables().secrets().inputs();
    }

    Hidden get(InstallConfigId id) {
        return vault.get(SealedName.of("variables", id), Hidden.class);
    }

    void put(InstallConfigId id, CapsuleConfiguration configuration) {
        vault.put(SealedName.of("variables", id), new Hidden(configuration.variables(), configuration.providerLock()));
    }
}
