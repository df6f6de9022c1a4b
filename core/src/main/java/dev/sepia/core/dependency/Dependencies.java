package dev.sepia.core.dependency;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Declares, lists and removes Dependencies. Whatever could close a cycle or strand a consumer locks the graph first. */
@Service
public class Dependencies {
    private static final int MAXIMUM_PER_CONSUMER = 64;

    private final DependencyRepository dependencies;
    private final Capsules capsules;
    private final Consumers consumers;
    private final Audit audit;

    Dependencies(DependencyRepository dependencies, Capsules capsules, Consumers consumers, Audit audit) {
        this.dependencies = dependencies;
        this.capsules = capsules;
        this.consumers = consumers;
        this.audit = audit;
    }

    /** A page of a Workspace's Capsules, with the Dependencies that those Capsules consume. */
    public record GraphPage(Page<Capsule> nodes, List<Dependency> edges) {}

    public Dependency get(Caller caller, DependencyId id) {
        Dependency dependency = dependencies
                .find(id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no Dependency " + id + "."));
        caller.require(Action.READ, dependency.workspaceId());
        return dependency;
    }

    /** Those in which the Capsule is the producer or the consumer. */
    public Page<Dependency> list(Caller caller, CapsuleId id, PageRequest page) {
        return page.of(dependencies.around(capsules.get(caller, id).id(), page.after(), page.rows()), Dependency::id);
    }

    public GraphPage graph(Caller caller, WorkspaceId workspace, boolean linkedOnly, PageRequest page) {
        caller.require(Action.READ, workspace);
        Page<Capsule> nodes = linkedOnly
                ? page.of(
                        capsules.findAll(dependencies.linkedCapsules(workspace, page.after(), page.rows())),
                        Capsule::id)
                : capsules.list(caller, workspace, null, false, page);
        List<String> ids = nodes.map(capsule -> capsule.id().value()).items();
        return new GraphPage(nodes, ids.isEmpty() ? List.of() : dependencies.ofConsumers(ids));
    }

    /** Changes what every later plan of the consumer is given, without a review. So it is for admins. */
    @Transactional
    public Dependency declare(Caller caller, CapsuleId consumerId, DependencyRequest request) {
        Capsule consumer = capsules.lock(caller, Action.ADMINISTER, consumerId);
        consumer.requireIdle();
        Dependency dependency = add(caller, consumer, List.of(request)).getFirst();
        consumers.reassess(consumer);
        return dependency;
    }

    /** Gives a locked Capsule that was never applied these Dependencies and no others. Its install was authorised. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void declareAtInstall(Caller caller, Capsule consumer, List<DependencyRequest> requests) {
        dependencies.ofConsumer(consumer.id()).forEach(earlier -> remove(caller, earlier));
        if (!requests.isEmpty()) {
            add(caller, consumer, requests);
        }
    }

    @Transactional
    public Dependency remove(Caller caller, DependencyId id) {
        Capsule consumer =
                capsules.lock(caller, Action.ADMINISTER, get(caller, id).consumerCapsuleId());
        consumer.requireIdle();
        Dependency dependency = get(caller, id);
        remove(caller, dependency);
        consumers.reassess(consumer);
        return dependency;
    }

    private void remove(Caller caller, Dependency dependency) {
        dependencies.remove(dependency.id());
        record(caller, "dependency.removed", dependency);
    }

    @CanIgnoreReturnValue
    private List<Dependency> add(Caller caller, Capsule consumer, List<DependencyRequest> requests) {
        var all = new ArrayList<>(dependencies.ofConsumer(consumer.id()));
        if (all.size() + requests.size() > MAXIMUM_PER_CONSUMER) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "too_many_dependencies", "A Capsule may have at most " + MAXIMUM_PER_CONSUMER + " Dependencies.");
        }
        List<Dependency> added = requests.stream()
                .map(request -> request.toDependency(consumer, caller.principalId()))
                .toList();

        dependencies.lockGraph(consumer.workspaceId());
        var graph = new Graph();
        dependencies
                .ofWorkspace(consumer.workspaceId())
                .forEach(edge -> graph.add(edge.consumerCapsuleId(), edge.producerCapsuleId()));
        for (Dependency dependency : added) {
            Capsule producer = producerOf(dependency);
            graph.cycleThrough(consumer.id(), producer.id()).ifPresent(this::refuseCycle);
            requireOwnStateFile(dependency, producer, all);
            all.add(dependency);
        }
        requireOneSourcePerVariable(all);

        for (Dependency dependency : added) {
            dependencies.insert(dependency);
            record(caller, "dependency.declared", dependency);
        }
        return added;
    }

    private Capsule producerOf(Dependency dependency) {
        Capsule producer = capsules.find(dependency.producerCapsuleId())
                .filter(found -> found.workspaceId().equals(dependency.workspaceId()))
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception(
                        "producerCapsuleId must be the id of a Capsule in the consumer's Workspace."));
        if (producer.status() == CapsuleStatus.DESTROYED
                || producer.deployment().destroying()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "capsule_destroyed", "The producer " + producer.name() + " is destroyed, or is being destroyed.");
        }
        return producer;
    }

    private void refuseCycle(List<CapsuleId> cycle) {
        throw ErrorCode.FAILED_PRECONDITION.exception(
                "dependency_cycle",
                "That would make a cycle: %s. Remove one of these Dependencies, or move what they share into a Capsule of its own."
                        .formatted(cycle.stream()
                                .map(id -> capsules.get(id).name())
                                .collect(Collectors.joining(" reads "))));
    }

    /** A remote state's file is named after its producer, and two environments can each have a Capsule of that name. */
    private void requireOwnStateFile(Dependency dependency, Capsule producer, List<Dependency> others) {
        for (Dependency other : others) {
            boolean clashes = other.mode() == dependency.mode()
                    && (other.producerCapsuleId().equals(producer.id())
                            || (other.mode() == Dependency.Mode.REMOTE_STATE
                                    && capsules.get(other.producerCapsuleId())
                                            .name()
                                            .equals(producer.name())));
            if (clashes) {
                throw ErrorCode.ALREADY_EXISTS.exception(
                        "The Capsule has a %s Dependency on a Capsule named %s already. Remove it first, or declare both as one."
                                .formatted(other.mode().wireName(), producer.name()));
            }
        }
    }

    private static void requireOneSourcePerVariable(List<Dependency> all) {
        var seen = new HashSet<String>();
        for (String variable :
                all.stream().flatMap(each -> each.outputs().variables()).toList()) {
            if (!seen.add(variable)) {
                throw ErrorCode.ALREADY_EXISTS.exception(
                        "Two Outputs would set the variable " + variable + ". Give one of them another \"to\".");
            }
        }
    }

    private void record(Caller caller, String action, Dependency dependency) {
        audit.record(
                dependency.workspaceId(),
                caller.principalId(),
                action,
                dependency.id(),
                Map.of(
                        "producerCapsuleId", dependency.producerCapsuleId(),
                        "consumerCapsuleId", dependency.consumerCapsuleId(),
                        "mode", dependency.mode()));
    }
}
