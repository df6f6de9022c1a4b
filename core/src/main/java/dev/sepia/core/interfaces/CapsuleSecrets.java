package dev.sepia.core.interfaces;

import com.google.common.collect.Sets;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.installconfig.SealedConfigs;
import dev.sepia.core.secret.SecretMask;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.state.StateVersions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Keeps a Capsule's own secret values out of the declarations that it owns or feeds. */
@Component
public class CapsuleSecrets {
    private final Capsules capsules;
    private final StateVersions states;
    private final SealedConfigs configs;

    CapsuleSecrets(Capsules capsules, StateVersions states, SealedConfigs configs) {
        this.capsules = capsules;
        this.states = states;
        this.configs = configs;
    }

    /** The sensitive Outputs in the Capsule's current state, and the secret inputs of the apply that left it. */
    public SecretMask of(Capsule capsule) {
        return SecretMask.of(valuesOf(capsule));
    }

    SecretMask around(Interface declared) {
        return SecretMask.of(declared.capsules().stream()
                .flatMap(id -> capsules.find(id).stream())
                .filter(capsule -> capsule.workspaceId().equals(declared.workspaceId()))
                .flatMap(capsule -> valuesOf(capsule).stream())
                .toList());
    }

    private Set<String> valuesOf(Capsule capsule) {
        StateVersionId state = capsule.deployment().stateVersionId();
        if (state == null) {
            return Set.of();
        }
        try (InputStream content = states.content(state)) {
            return Sets.union(StateFile.read(content).secrets(), configs.inputSecrets(capsule));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
