package dev.sepia.core.ownership;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.installation.ControlMcp;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.InterfaceSettled;
import dev.sepia.core.interfaces.InterfaceStore;
import dev.sepia.core.storage.Identifier;
import dev.sepia.core.storage.NamedLocks;
import dev.sepia.core.storage.Notifications;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Judges and records the checks of claims. The bindings follow in the same transaction. */
@Service
public class Proofs {
    private final ClaimRepository claims;
    private final InterfaceStore interfaces;
    private final ManagedHostnames hostnames;
    private final Issuer issuer;
    private final ControlMcp control;
    private final JdbcClient jdbc;
    private final Audit audit;
    private final Notifications notifications;
    private final ApplicationEventPublisher events;

    Proofs(
            ClaimRepository claims,
            InterfaceStore interfaces,
            ManagedHostnames hostnames,
            Issuer issuer,
            ControlMcp control,
            JdbcClient jdbc,
            Audit audit,
            Notifications notifications,
            ApplicationEventPublisher events) {
        this.claims = claims;
        this.interfaces = interfaces;
        this.hostnames = hostnames;
        this.issuer = issuer;
        this.control = control;
        this.jdbc = jdbc;
        this.audit = audit;
        this.notifications = notifications;
        this.events = events;
    }

    public Optional<Claim> find(InterfaceId id) {
        return claims.find(id);
    }

    public List<Claim> ownedBy(CapsuleId capsule) {
        return claims.ownedBy(capsule.value());
    }

    /** The next batch of claims whose check was due by then. A recorded check takes a claim out of it. */
    public List<Claim> due(Instant by) {
        return claims.due(by);
    }

    /** The finding for a claim that the ledger decides alone. Empty if the proof must be looked for on the network. */
    public Optional<Finding> decide(Claim claim) {
        ResourceUri resource = claim.resource();
        String own = issuer.url().orElse(null);
        if (own == null) {
            return Optional.of(new Finding.Refused("issuer_missing", Issuer.MISSING));
        }
        if (resource.origin().equals(own)) {
            return Optional.of(onOwnOrigin(resource.value().equals(own + ControlMcp.PATH)));
        }
        if (!hostnames.governs(resource.host())) {
            return Optional.empty();
        }
        return Optional.of(
                hostnames.isReserved(resource.host(), claim.ownerId())
                        ? new Finding.Proved(Finding.Method.MANAGED_HOSTNAME)
                        : new Finding.Refused(
                                "hostname_not_reserved",
                                "%s is under the operator's domain, and the Interface's owner has not reserved it. Use the hostname that Sepia gave the Capsule."
                                        .formatted(resource.host())));
    }

    /** Returns the claim as it now stands, or nothing if it changed during the check, whose finding is then out of date. */
    @Transactional
    public Optional<Claim> record(Claim checked, Finding finding) {
        return lock(checked)
                .filter(before -> before.dueAt().equals(checked.dueAt()))
                .map(before -> {
                    Claim after = before.after(unlessHeldByAnother(before, finding), Instant.now());
                    audit(before, after);
                    save(after);
                    return after;
                });
    }

    /** Runs {@code probe} if the claim is proved and has had none, and notes the id of its token. */
    @Transactional
    public void recordProbe(Claim proved, Function<Claim, Identifier> probe) {
        lock(proved)
                .filter(Claim::awaitsProbe)
                .ifPresent(claim -> save(claim.probed(probe.apply(claim).value())));
    }

    private Finding onOwnOrigin(boolean controlUrl) {
        if (!controlUrl) {
            return new Finding.Refused(
                    "reserved_origin",
                    "This is Sepia's own origin, where only " + ControlMcp.PATH + " can be claimed.");
        }
        return control.enabled()
                ? new Finding.Proved(Finding.Method.CONTROL_MCP)
                : new Finding.Refused(
                        "control_mcp_disabled",
                        "The control MCP is off. An operator can set SEPIA_CONTROL_MCP_ENABLED=true on every server and worker.");
    }

    private Optional<Claim> lock(Claim seen) {
        interfaces.lock(seen.workspaceId());
        return claims.find(seen.interfaceId()).filter(claim -> claim.resource().equals(seen.resource()));
    }

    /** Claims of different Workspaces meet only here, so the URI has a lock of its own, which is taken last. */
    private Finding unlessHeldByAnother(Claim claim, Finding finding) {
        if (!(finding instanceof Finding.Proved(Finding.Method method)) || method == Finding.Method.CONTROL_MCP) {
            return finding;
        }
        NamedLocks.take(jdbc, "resource/" + claim.resource());
        return claims.holderOf(claim.resource())
                .filter(holder -> !holder.interfaceId().equals(claim.interfaceId()))
                .map(holder -> holder.workspaceId().equals(claim.workspaceId())
                        ? "the Interface " + holder.interfaceId()
                        : "an Interface of another Workspace")
                .<Finding>map(holder -> new Finding.Refused(
                        Claim.CONFLICT,
                        "%s already belongs to %s. Use another URL, or retry once that one has let it go."
                                .formatted(claim.resource(), holder)))
                .orElse(finding);
    }

    /** A claim that fails in the same way hour after hour is recorded once. */
    private void audit(Claim before, Claim after) {
        String resource = after.resource().value();
        boolean lapsed = before.method() != null && after.method() == null;
        if (after.failure() == null) {
            Map<String, ?> details = Map.of("resource", resource, "method", Objects.requireNonNull(after.method()));
            audit.record(after.workspaceId(), null, "ownership.proved", after.interfaceId(), details);
        } else if (lapsed || before.checkedAt() == null || !after.failure().equals(before.failure())) {
            Map<String, ?> details =
                    Map.of("resource", resource, "errorCode", after.failure().code());
            String action = lapsed ? "ownership.lapsed" : "ownership.unproved";
            audit.record(after.workspaceId(), null, action, after.interfaceId(), details);
        }
    }

    private void save(Claim claim) {
        claims.update(claim);
        notifications.publish(claim.interfaceId());
        events.publishEvent(
                new InterfaceSettled(interfaces.find(claim.interfaceId()).orElseThrow()));
    }
}
