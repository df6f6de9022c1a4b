package dev.sepia.core.ownership;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.interfaces.InterfaceStore;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Hostnames under the operator's base domain. The first Capsule to reserve one has it until it is destroyed. */
@Service
public class ManagedHostnames {
    private static final int MAXIMUM_FOR_A_CAPSULE = 16;

    private final OwnershipSettings settings;
    private final Issuer issuer;
    private final InterfaceStore interfaces;
    private final JdbcClient jdbc;
    private final Audit audit;

    ManagedHostnames(
            OwnershipSettings settings, Issuer issuer, InterfaceStore interfaces, JdbcClient jdbc, Audit audit) {
        this.settings = settings;
        this.issuer = issuer;
        this.interfaces = interfaces;
        this.jdbc = jdbc;
        this.audit = audit;
    }

    public Optional<String> baseDomain() {
        return Optional.ofNullable(settings.managedDomain());
    }

    /**
     * Returns {@code <workspace handle>-<label>.<base domain>}.
     * It is safe to repeat. The caller has authorised the change and holds the Capsule's lock.
     */
    @Transactional
    public String reserve(Capsule capsule, String label) {
        String handle = jdbc.sql("select handle from workspace where id = ?")
                .param(capsule.workspaceId().value())
                .query(String.class)
                .single();
        String hostname = hostname(handle + "-" + label.strip().toLowerCase(Locale.ROOT));
        interfaces.lock(capsule.workspaceId());
        if (isReserved(hostname, capsule.id().value())) {
            return hostname;
        }
        requireRoom(capsule);
        boolean sepiasOwn = issuer.url().map(url -> URI.create(url).getHost()).equals(Optional.of(hostname));
        if (sepiasOwn || !insert(hostname, capsule)) {
            throw ErrorCode.ALREADY_EXISTS.exception(
                    "app_hostname_unavailable", "The hostname " + hostname + " is taken. Choose another label.");
        }
        audit.record(capsule.workspaceId(), null, "hostname.reserved", capsule.id(), Map.of("hostname", hostname));
        return hostname;
    }

    /** Under the base domain only a reservation proves anything, whatever a host serves. */
    boolean governs(String host) {
        return baseDomain().filter(base -> ("." + host).endsWith("." + base)).isPresent();
    }

    boolean isReserved(String hostname, String ownerId) {
        return jdbc.sql("select exists (select from managed_hostname where hostname = ? and capsule_id = ?)")
                .params(hostname, ownerId)
                .query(Boolean.class)
                .single();
    }

    @EventListener
    void release(CapsuleChanged change) {
        Capsule capsule = change.after();
        if (capsule.status() == CapsuleStatus.DESTROYED) {
            jdbc.sql("delete from managed_hostname where capsule_id = ? returning hostname")
                    .param(capsule.id().value())
                    .query((row, _) -> Map.of("hostname", row.getString(1)))
                    .list()
                    .forEach(details ->
                            audit.record(capsule.workspaceId(), null, "hostname.released", capsule.id(), details));
        }
    }

    private String hostname(String label) {
        String base = baseDomain()
                .orElseThrow(
                        () -> ErrorCode.FAILED_PRECONDITION.exception(
                                "managed_domain_missing",
                                "This installation has no managed domain. Use a hostname of your own, or have an operator set sepia.ownership.managed-domain."));
        if (!label.matches("[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?")) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_app_hostname",
                    "A hostname's label has letters, digits and inner dashes, no dots, and with the Workspace's handle at most 63 characters.");
        }
        return label + "." + base;
    }

    private void requireRoom(Capsule capsule) {
        int taken = jdbc.sql("select count(*) from managed_hostname where capsule_id = ?")
                .param(capsule.id().value())
                .query(Integer.class)
                .single();
        if (taken >= MAXIMUM_FOR_A_CAPSULE) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "managed_public_hostname_slot_limit_reached",
                    "A Capsule may reserve %d hostnames. Use one that it has.".formatted(MAXIMUM_FOR_A_CAPSULE));
        }
    }

    private boolean insert(String hostname, Capsule capsule) {
        return jdbc.sql("insert into managed_hostname values (?, ?) on conflict do nothing")
                        .params(hostname, capsule.id().value())
                        .update()
                == 1;
    }
}
