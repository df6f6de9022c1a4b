package dev.sepia.core.sealing;

import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The gateway's part of the {@link Vault}. No name given here reaches state, variables or provider credentials. */
@Component
public class GatewayVault {
    /** The kind of everything that is needed only for minutes, and swept away after a day. */
    public static final String TRANSIENT = "transient";

    private static final String PREFIX = "gateway-";

    private final Vault vault;

    GatewayVault(Vault vault) {
        this.vault = vault;
    }

    public void put(SealedName name, Object value) {
        vault.put(own(name), value);
    }

    public <T> Optional<T> find(SealedName name, Class<T> type) {
        return vault.find(own(name), type);
    }

    public void append(SealedName series, Object entry) {
        vault.append(own(series), entry);
    }

    public <T> Optional<T> entry(SealedName series, int position, Class<T> type) {
        return vault.entry(own(series), position, type);
    }

    public void delete(SealedName name) {
        vault.delete(own(name));
    }

    public void sweep() {
        vault.deleteOlder(PREFIX + TRANSIENT, Duration.ofDays(1));
    }

    private static SealedName own(SealedName name) {
        return new SealedName(PREFIX + name.value());
    }
}
