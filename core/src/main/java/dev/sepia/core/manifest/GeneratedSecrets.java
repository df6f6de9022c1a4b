package dev.sepia.core.manifest;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * A Capsule's generated secrets. They are kept apart from its InstallConfig, so that one which a failed apply has used
 * already is the one that the next plan gets.
 */
@Component
class GeneratedSecrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Vault vault;

    GeneratedSecrets(Vault vault) {
        this.vault = vault;
    }

    private record Stored(Map<String, String> values) {}

    /** The same for as long as the variable, the length and the encoding are. The caller holds the Capsule's lock. */
    String valueFor(Capsule capsule, String variable, Requirement.GeneratedSecret wanted) {
        var values = new TreeMap<>(
                vault.find(nameOf(capsule), Stored.class).map(Stored::values).orElse(Map.of()));
        String key = variable + "/" + wanted.bytes() + "/" + wanted.encoding();
        String value = values.get(key);
        if (value == null) {
            value = generate(wanted);
            values.put(key, value);
            vault.put(nameOf(capsule), new Stored(values));
        }
        return value;
    }

    @EventListener
    void forget(CapsuleChanged change) {
        if (change.after().status() == CapsuleStatus.DESTROYED) {
            vault.delete(nameOf(change.after()));
        }
    }

    private static String generate(Requirement.GeneratedSecret wanted) {
        byte[] bytes = new byte[wanted.bytes()];
        RANDOM.nextBytes(bytes);
        return wanted.encoding().equals("hex")
                ? HexFormat.of().formatHex(bytes)
                : Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static SealedName nameOf(Capsule capsule) {
        return SealedName.of("generated", capsule.id());
    }
}
