package dev.sepia.core.dependency;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.change.Admission;
import dev.sepia.core.change.Changes;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.installconfig.Variables;
import dev.sepia.core.installconfig.VariablesPatch;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunType;
import dev.sepia.core.state.StateVersions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;

/** Gives a plan the Outputs of its Capsule's producers. */
@Service
public class Feeds {
    private final Supplies supplies;
    private final StateVersions states;
    private final Changes changes;
    private final Admission admission;
    private final Members members;

    Feeds(Supplies supplies, StateVersions states, Changes changes, Admission admission, Members members) {
        this.supplies = supplies;
        this.states = states;
        this.changes = changes;
        this.admission = admission;
        this.members = members;
    }

    /** The configuration with the producers' variables in it, and state files by their producer's name. */
    public record Feed(CapsuleConfiguration configuration, Map<String, byte[]> remoteStates) {}

    /** Call this after the plan's guard is taken, so that a change in between makes the plan out of date. */
    public Feed feed(Attempt attempt, Capsule consumer, CapsuleConfiguration configuration) {
        RunId plan = attempt.change().id();
        // A drift check or a destroy is about what exists. With a producer's new region, it would look in the wrong
        // place.
        Optional<List<Reading>> deployed =
                attempt.change().type() == RunType.PLAN ? Optional.empty() : supplies.deployed(consumer);
        if (deployed.isPresent()) {
            supplies.keep(plan, deployed.get());
            return new Feed(configuration, remoteStates(deployed.get()));
        }

        List<Supply> current = supplies.of(consumer);
        if (current.isEmpty()) {
            return new Feed(configuration, Map.of());
        }
        var values = new TreeMap<String, JsonNode>();
        current.forEach(supply -> values.putAll(supply.variables()));
        List<Reading> readings = current.stream().map(Supply::reading).toList();
        admit(attempt, consumer, configuration.settings(), supplies.changed(consumer, readings));
        supplies.keep(plan, readings);
        boolean goesBack = changes.inputs(plan).base() != null;
        Variables fed = inject(configuration.variables(), values, goesBack);
        return new Feed(configuration.with(configuration.settings(), fed), remoteStates(readings));
    }

    /**
     * A member can shape an unprivileged producer's Outputs, and a variable can aim a credential at another host. So new
     * values need an admin where new variables do, even on a ref that members may plan.
     */
    private void admit(Attempt attempt, Capsule consumer, InstallSettings settings, List<String> changed) {
        PrincipalId asker = attempt.run().createdBy();
        boolean vouched =
                changed.isEmpty() || (asker != null && members.holds(consumer.workspaceId(), asker, Role.ADMIN));
        try {
            admission.check(consumer, settings, vouched);
        } catch (SepiaException refusal) {
            throw refusal.code()
                    .exception(
                            refusal.reason(),
                            "The Outputs of %s would change its inputs. %s"
                                    .formatted(String.join(", ", changed), refusal.getMessage()));
        }
    }

    /** A rollback or retry goes back to a commit that need not declare these variables, so there they count as inherited. */
    private static Variables inject(Variables own, Map<String, JsonNode> values, boolean goesBack) {
        Set<String> contested = Sets.intersection(values.keySet(), own.given().keySet());
        if (!contested.isEmpty()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "variable_has_producer",
                    "A Dependency sets %s, which was also given a value. Unset the variable, or remove the Dependency."
                            .formatted(String.join(", ", contested)));
        }
        Variables fed = own.with(new VariablesPatch(values, null));
        if (!goesBack) {
            return fed;
        }
        return new Variables(fed.supplied(), fed.chosen(), fed.file(), own.given(), fed.secrets());
    }

    private Map<String, byte[]> remoteStates(List<Reading> readings) {
        return readings.stream()
                .filter(reading -> reading.mode() == Dependency.Mode.REMOTE_STATE)
                .collect(Collectors.toMap(
                        Reading::producerName,
                        reading -> RemoteStates.of(states.content(requireNonNull(reading.state())), reading.names())));
    }
}
