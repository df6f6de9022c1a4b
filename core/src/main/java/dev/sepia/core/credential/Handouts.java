package dev.sepia.core.credential;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleChanged;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.plan.Guard;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Unseals a Capsule's provider credentials for one step of a Run, and keeps the record of who was given what. */
@Service
public class Handouts {
    /** About a hundred key files, or thousands of tokens. */
    private static final int REMEMBERED_CHARACTERS = 512 * 1024;

    private final ProviderConnectionRepository connections;
    private final Capsules capsules;
    private final Vault vault;
    private final Audit audit;
    private final JdbcClient jdbc;

    Handouts(ProviderConnectionRepository connections, Capsules capsules, Vault vault, Audit audit, JdbcClient jdbc) {
        this.connections = connections;
        this.capsules = capsules;
        this.vault = vault;
        this.audit = audit;
        this.jdbc = jdbc;
    }

    /**
     * What a step gets.
     *
     * @param secrets of these materials, and of those that the Capsule had before, which its state may still hold
     */
    public record Handout(List<Material> materials, Set<String> secrets) {
        @Override
        public String toString() {
            return "Handout" + materials;
        }
    }

    /** A connection as a plan got it. {@code status} is today's. */
    public record Used(
            String connectionId,
            String displayName,
            @Nullable String provider,
            long revision,
            ProviderConnection.Status status) {}

    /**
     * Gives out only what the guard names. The guard was taken when the code was admitted, so a credential that was bound
     * a moment later cannot reach code that no admin vouched for.
     */
    @Transactional
    public Handout handOut(Run run, Guard guard) {
        capsules.lock(run.capsuleId());
        List<ProviderConnection> bound = connections.holdBoundTo(run.capsuleId());
        bound.forEach(connection -> connection.requireLive("Have an admin bind another in its place, or unbind it."));
        guard.require(new Guard(Map.of(ProviderBindings.GUARD_NAME, ProviderBindings.fingerprintOf(bound))));
        ProviderBindings.requireNoClash(bound);

        if (!run.type().isApply()) {
            notePlanned(run.id(), bound);
        }
        for (ProviderConnection connection : bound) {
            audit.record(
                    run.workspaceId(),
                    null,
                    "connection.used",
                    connection.id(),
                    Map.of("runId", run.id(), "revision", connection.revision()));
        }
        List<Material> materials = bound.stream()
                .map(connection -> vault.get(connection.sealedName(), Material.class))
                .toList();
        return new Handout(materials, remember(run.capsuleId(), materials));
    }

    public List<Used> usedBy(RunId plan) {
        return jdbc.sql("""
                select id, display_name, purpose ->> 'provider' as provider, used.revision, status
                from plan_connection used join provider_connection on id = connection_id
                where plan_id = ? order by id""")
                .param(plan.value())
                .query((row, _) -> new Used(
                        row.getString("id"),
                        row.getString("display_name"),
                        row.getString("provider"),
                        row.getLong("revision"),
                        ProviderConnection.Status.valueOf(row.getString("status"))))
                .list();
    }

    /** An install that never succeeded can pass its Capsule on to another module, which must not inherit credentials. */
    @EventListener
    void forgetWithTheModule(CapsuleChanged change) {
        Capsule capsule = change.after();
        boolean anotherModule =
                !capsule.wasEverApplied() && !change.before().origin().isSameModuleAs(capsule.origin());
        if (anotherModule || capsule.status() == CapsuleStatus.DESTROYED) {
            connections.unbindAll(capsule.id());
            vault.delete(memoryOf(capsule.id()));
        }
    }

    private void notePlanned(RunId plan, List<ProviderConnection> bound) {
        jdbc.sql("delete from plan_connection where plan_id = ?")
                .param(plan.value())
                .update();
        for (ProviderConnection connection : bound) {
            jdbc.sql("insert into plan_connection values (?, ?, ?)")
                    .params(plan.value(), connection.id().value(), connection.revision())
                    .update();
        }
    }

    /** Returns today's secrets, and then as many earlier ones as fit, the latest first. */
    private Set<String> remember(CapsuleId capsule, List<Material> materials) {
        List<String> earlier =
                vault.find(memoryOf(capsule), String[].class).map(List::of).orElse(List.of());
        Set<String> secrets = new LinkedHashSet<>();
        Set<String> declaredPublic = new HashSet<>();
        for (Material material : materials) {
            secrets.addAll(material.secrets());
            declaredPublic.addAll(material.publicTexts());
        }
        int room = REMEMBERED_CHARACTERS;
        for (String secret : earlier) {
            room -= secret.length();
            if (room >= 0 && !declaredPublic.contains(secret)) {
                secrets.add(secret);
            }
        }
        if (!List.copyOf(secrets).equals(earlier)) {
            vault.put(memoryOf(capsule), secrets);
        }
        return secrets;
    }

    private static SealedName memoryOf(CapsuleId capsule) {
        return SealedName.of("given-secrets", capsule);
    }
}
