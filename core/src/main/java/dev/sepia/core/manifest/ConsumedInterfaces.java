package dev.sepia.core.manifest;

import dev.sepia.core.binding.Delivery;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.installconfig.Consumption;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.run.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Picks, for a plan, the Interface that each {@code interface.consume} means. It never guesses between two. */
@Component
class ConsumedInterfaces {
    private static final int NAMED_IN_MESSAGE = 10;

    private final JdbcClient jdbc;

    ConsumedInterfaces(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    private record Candidate(InterfaceId id, String name, boolean hasAudience) {
        @Override
        public String toString() {
            return name + " (" + id + ")";
        }
    }

    List<Consumption> pick(Capsule capsule, List<Requirement.Consume> wanted, InstallSettings settings) {
        return wanted.stream().map(consume -> pick(capsule, consume, settings)).toList();
    }

    private Consumption pick(Capsule capsule, Requirement.Consume consume, InstallSettings settings) {
        String kind = consume.wanted().type() + " " + consume.wanted().version();
        InterfaceId choice = settings.consumeChoices().get(consume.key());
        List<Candidate> found = choice != null
                ? candidates(capsule, consume, choice)
                : earlierPick(consume, settings)
                        .map(earlier -> candidates(capsule, consume, earlier))
                        .filter(still -> !still.isEmpty())
                        .orElseGet(() -> candidates(capsule, consume, null));
        boolean needsTokens = consume.delivery().type().equals(Delivery.OAUTH2);
        if (found.size() == 1 && (found.getFirst().hasAudience() || !needsTokens)) {
            return consumption(consume, found.getFirst(), null);
        }
        String choose = "consumeChoices (--consume " + consume.key() + "=ID)";
        Failure problem;
        if (found.size() == 1) {
            problem = new Failure(
                    "consumed_interface_unsuitable",
                    "The app needs tokens for %s, which names no audience for them. Set its spec.access.resourceUriInput, and plan this Capsule again."
                            .formatted(found.getFirst()));
        } else if (!found.isEmpty()) {
            String names = found.stream().map(Candidate::toString).collect(Collectors.joining(", "));
            problem = new Failure(
                    "consumed_interface_ambiguous",
                    "Several Interfaces are %s, such as %s. Choose one in %s.".formatted(kind, names, choose));
        } else {
            problem = new Failure(
                    "consumed_interface_missing",
                    choice != null
                            ? "The choice in %s is no %s that this Workspace offers. Choose another."
                                    .formatted(choose, kind)
                            : "The Workspace has no Resolved Interface that is %s. Install one, and plan this Capsule again."
                                    .formatted(kind));
        }
        return consumption(consume, null, problem);
    }

    private static Optional<InterfaceId> earlierPick(Requirement.Consume consume, InstallSettings settings) {
        return settings.consumes().stream()
                .filter(earlier -> earlier.key().equals(consume.key()))
                .findFirst()
                .map(Consumption::interfaceId);
    }

    /** An Interface that was picked stays picked while it is briefly unresolved. A private one's name stays private. */
    private List<Candidate> candidates(Capsule capsule, Requirement.Consume consume, @Nullable InterfaceId only) {
        return jdbc.sql("""
                        select id, case visibility when 'private' then 'a private Interface' else name end,
                            declaration -> 'spec' -> 'access' ->> 'resourceUriInput' is not null
                        from interface
                        where workspace_id = :workspace and type = :type and declaration -> 'spec' ->> 'version' = :version
                          and owner_id <> :capsule and (visibility <> 'private' or owner_kind = 'WORKSPACE')
                          and case :only when '' then phase = 'Resolved' else id = :only and phase <> 'Retired' end
                        order by id limit :rows""")
                .param("workspace", capsule.workspaceId().value())
                .param("type", consume.wanted().type())
                .param("version", consume.wanted().version())
                .param("capsule", capsule.id().value())
                .param("only", only == null ? "" : only.value())
                .param("rows", NAMED_IN_MESSAGE)
                .query((row, _) ->
                        new Candidate(new InterfaceId(row.getString(1)), row.getString(2), row.getBoolean(3)))
                .list();
    }

    private static Consumption consumption(
            Requirement.Consume consume, @Nullable Candidate picked, @Nullable Failure problem) {
        return new Consumption(
                consume.key(),
                consume.wanted().type(),
                consume.wanted().version(),
                consume.permissions(),
                consume.delivery(),
                picked == null ? null : picked.id(),
                picked == null ? null : picked.name(),
                problem);
    }
}
