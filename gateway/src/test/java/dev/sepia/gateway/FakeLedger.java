package dev.sepia.gateway;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.core.storage.Identifier;
import dev.sepia.gateway.server.ServerNameClaims;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The ports of the gateway, in memory. */
final class FakeLedger implements AuthorisedInterfaces, OwnerNames, Audit, ServerNameClaims {
    final List<Event> events = new CopyOnWriteArrayList<>();
    final AtomicInteger queries = new AtomicInteger();
    volatile boolean auditFails;

    private final Map<PrincipalId, Map<InterfaceId, AuthorisedInterface>> grants = new ConcurrentHashMap<>();
    private final Map<Claimant, String> names = new HashMap<>();

    void grant(PrincipalId principal, AuthorisedInterface authorised) {
        grantsOf(principal).put(authorised.id(), authorised);
    }

    void revoke(PrincipalId principal, InterfaceId id) {
        grantsOf(principal).remove(id);
    }

    private Map<InterfaceId, AuthorisedInterface> grantsOf(PrincipalId principal) {
        return grants.computeIfAbsent(
                principal, _ -> new ConcurrentSkipListMap<>(Comparator.comparing(InterfaceId::value)));
    }

    @Override
    public List<AuthorisedInterface> list(Caller caller, WorkspaceId workspace, String type, String permission) {
        queries.incrementAndGet();
        return grantsOf(caller.principalId()).values().stream()
                .filter(authorised -> authorised.workspaceId().equals(workspace))
                .toList();
    }

    @Override
    public Optional<AuthorisedInterface> find(Caller caller, InterfaceId id, String type, String permission) {
        queries.incrementAndGet();
        return Optional.ofNullable(grantsOf(caller.principalId()).get(id));
    }

    @Override
    public String of(Owner owner) {
        return owner.id();
    }

    @Override
    public void record(
            WorkspaceId workspace, PrincipalId actor, String action, Identifier target, Map<String, ?> details) {
        if (auditFails) {
            throw new IllegalStateException("The database is down");
        }
        events.add(new Event(actor, action, target, Map.copyOf(details)));
    }

    @Override
    public synchronized Optional<String> claim(Claimant claimant, String wanted) {
        boolean taken = names.entrySet().stream()
                .anyMatch(entry -> entry.getKey().workspace().equals(claimant.workspace())
                        && entry.getValue().equals(wanted));
        if (!taken) {
            names.putIfAbsent(claimant, wanted);
        }
        return Optional.ofNullable(names.get(claimant));
    }

    record Event(PrincipalId actor, String action, Identifier target, Map<String, Object> details) {}
}
