package dev.sepia.core.interfaces;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.Withheld;
import dev.sepia.core.resource.Resource;
import dev.sepia.core.resource.ResourceId;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Decides what one Interface resolves to. It writes nothing. */
final class Resolver {
    private static final int MAXIMUM_KIBIBYTES = 256;

    private final Interface subject;
    private final Facts facts;
    private final Declarations declarations;
    private final @Nullable CapsuleId applied;
    private final Map<String, JsonNode> values = new TreeMap<>();
    private final Map<String, Provenance> provenance = new TreeMap<>();

    /** @param applied a Capsule whose apply has had its turn to record Outputs, so that its earlier values are void */
    Resolver(Interface subject, Facts facts, Declarations declarations, @Nullable CapsuleId applied) {
        this.subject = subject;
        this.facts = facts;
        this.declarations = declarations;
        this.applied = applied;
    }

    /** The first obstacle, or else the values. */
    Verdict verdict() {
        InterfaceSpec spec = subject.spec();
        return first(subject.backers(), this::obstacleIn)
                .or(() -> first(spec.inputs().entrySet(), input -> resolve(input.getKey(), input.getValue())))
                .or(() -> unsupported(spec))
                .or(() -> failing(UnresolvedReason.INVALID_RESOLVED_INPUTS, this::checkValues))
                .or(() -> failing(
                        UnresolvedReason.INVALID_RESOURCE_URI, () -> declarations.checkResourceUri(spec, values)))
                .or(() ->
                        failing(UnresolvedReason.INVALID_PROFILE, () -> declarations.checkProfileValues(spec, values)))
                .orElseGet(() -> Verdict.resolved(values, provenance));
    }

    private Optional<Verdict> obstacleIn(Owner backer) {
        boolean owner = backer.equals(subject.owner());
        return backer.kind() == Owner.Kind.CAPSULE
                ? obstacleIn(new CapsuleId(backer.id()), owner)
                : obstacleIn(new ResourceId(backer.id()), owner);
    }

    private Optional<Verdict> obstacleIn(ResourceId id, boolean owner) {
        Resource resource = facts.resource(id).orElse(null);
        if (resource == null) {
            return notReady(
                    UnresolvedReason.RESOURCE_NOT_FOUND,
                    "There is no Resource " + id + " in this Workspace. Correct resourceId.");
        }
        String named = "The Resource " + resource.name();
        if (resource.deleted()) {
            return owner
                    ? orphaned(named + " is deleted.")
                    : notReady(
                            UnresolvedReason.RESOURCE_NOT_FOUND,
                            named + " is deleted. Map the input to another Resource.");
        }
        return resource.observation().ready()
                ? Optional.empty()
                : notReady(
                        UnresolvedReason.RESOURCE_NOT_READY,
                        named + " is not ready. " + resource.observation().message());
    }

    private Optional<Verdict> obstacleIn(CapsuleId id, boolean owner) {
        Capsule capsule = facts.capsule(id).orElse(null);
        if (capsule == null) {
            return notReady(
                    UnresolvedReason.CAPSULE_UNAVAILABLE,
                    "There is no Capsule " + id + " in this Workspace. Correct capsuleId.");
        }
        String named = "The Capsule " + capsule.name();
        if (capsule.status() != CapsuleStatus.DESTROYED && capsule.deployment().destroying()) {
            return Optional.of(Verdict.unresolved(
                    owner ? Phase.TERMINATING : Phase.UNKNOWN,
                    owner ? UnresolvedReason.OWNER_DESTROY_QUEUED : UnresolvedReason.OWNER_TERMINATING,
                    named + " is being destroyed."));
        }
        return switch (capsule.status()) {
            case ACTIVE -> Optional.empty();
            case PENDING ->
                notReady(
                        owner ? UnresolvedReason.OWNER_NOT_READY : UnresolvedReason.CAPSULE_NOT_READY,
                        named + " has not been applied yet. Approve and apply its plan.");
            case DESTROYED ->
                owner
                        ? orphaned(named + " is destroyed.")
                        : notReady(
                                UnresolvedReason.CAPSULE_RETIRED,
                                named + " is destroyed. Map the input to another Capsule.");
            case ERROR ->
                Optional.of(Verdict.unresolved(
                        Phase.UNKNOWN,
                        UnresolvedReason.RUN_FAILED,
                        named + " had an apply that stopped part of the way. Apply it again."));
        };
    }

    private Optional<Verdict> resolve(String name, Input input) {
        return switch (input) {
            case Input.Literal(JsonNode value) -> accept(name, value, Provenance.literal(subject.generation()));
            case Input.CapsuleOutput output ->
                resolve(
                        name,
                        output,
                        facts.capsule(requireNonNull(output.capsuleId())).orElseThrow());
            case Input.ResourceOutput output ->
                resolve(
                        name,
                        output,
                        facts.resource(new ResourceId(output.resourceId())).orElseThrow());
        };
    }

    private Optional<Verdict> resolve(String name, Input.ResourceOutput input, Resource resource) {
        JsonNode outputs = resource.observation().outputs();
        JsonNode whole = input.outputName() == null ? outputs : outputs.path(input.outputName());
        String mapping = "The input %s maps the output %s of %s, which "
                .formatted(name, requireNonNullElse(input.outputName(), "object"), resource.name());
        return whole.isMissingNode()
                ? notReady(UnresolvedReason.INPUT_NOT_READY, mapping + "its host has not reported.")
                : select(name, mapping, whole, input.pointer(), Provenance.of(resource, input));
    }

    private Optional<Verdict> resolve(String name, Input.CapsuleOutput input, Capsule capsule) {
        Output output = facts.outputOfCurrentState(capsule).orElse(null);
        if (output == null) {
            return keepWhileApplying(name, capsule);
        }
        String mapping =
                "The input %s maps the Output %s of %s, which ".formatted(name, input.outputName(), capsule.name());
        Withheld withheld = output.content().withheld().get(input.outputName());
        if (withheld != null) {
            return notReady(
                    UnresolvedReason.INPUT_NOT_READY,
                    mapping + withheld.explanation() + ". Map a public Output instead.");
        }
        if (facts.isKnownOnlyAfterApply(capsule, input)) {
            return Optional.empty();
        }
        JsonNode whole = output.content().workspaceOutputs().get(input.outputName());
        if (whole == null) {
            return notReady(
                    UnresolvedReason.INPUT_NOT_READY,
                    mapping + "does not exist. Add it to the module, or correct outputName.");
        }
        return select(name, mapping, whole, input.pointer(), Provenance.of(output, input));
    }

    private Optional<Verdict> select(
            String name, String mapping, JsonNode whole, @Nullable String pointer, Provenance origin) {
        JsonNode value = whole.at(requireNonNullElse(pointer, ""));
        if (value.isMissingNode() || value.isNull()) {
            return notReady(
                    UnresolvedReason.INPUT_NOT_READY,
                    mapping + (pointer == null ? "has no value." : "has no value at the pointer " + pointer + "."));
        }
        return accept(name, value, origin);
    }

    /** What is being served stays until the apply's own step replaces it, but an old value is never taken up anew. */
    private Optional<Verdict> keepWhileApplying(String name, Capsule capsule) {
        Map<String, JsonNode> served = subject.status().resolvedInputs();
        Map<String, Provenance> origins = subject.status().provenance();
        if (served == null || origins == null || capsule.id().equals(applied)) {
            return notReady(
                    UnresolvedReason.OUTPUT_UNAVAILABLE,
                    "The Outputs of %s's current state are not recorded. See the steps of its last apply."
                            .formatted(capsule.name()));
        }
        return accept(name, requireNonNull(served.get(name)), requireNonNull(origins.get(name)));
    }

    private Optional<Verdict> accept(String name, JsonNode value, Provenance origin) {
        values.put(name, value);
        provenance.put(name, origin);
        return Optional.empty();
    }

    private static Optional<Verdict> unsupported(InterfaceSpec spec) {

        return Profile.ofType(spec.type())
                .filter(profile -> !profile.versions().contains(spec.version()))
                .map(profile -> Verdict.notReady(
                        UnresolvedReason.UNSUPPORTED_VERSION,
                        "The version of %s must be %s."
                                .formatted(spec.type(), String.join(" or ", profile.versions()))));
    }

    private void checkValues() {
        ObjectNode all = Json.MAPPER.createObjectNode();
        values.forEach((name, value) -> all.set(name, Fields.json("The input " + name, value, MAXIMUM_KIBIBYTES)));
        Fields.fits("The sum of the inputs", all, MAXIMUM_KIBIBYTES);
        Declarations.requireNoSecrets("resolvedInputs", all, Declarations.NO_KNOWN_SECRETS);
    }

    private static Optional<Verdict> failing(UnresolvedReason reason, Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (SepiaException refusal) {
            return notReady(reason, refusal.getMessage());
        }
    }

    private static <T> Optional<Verdict> first(Collection<T> items, Function<T, Optional<Verdict>> obstacle) {
        return items.stream().map(obstacle).flatMap(Optional::stream).findFirst();
    }

    private static Optional<Verdict> orphaned(String message) {
        return Optional.of(Verdict.unresolved(Phase.RETIRED, UnresolvedReason.OWNER_DESTROYED, message));
    }

    private static Optional<Verdict> notReady(UnresolvedReason reason, String message) {
        return Optional.of(Verdict.notReady(reason, message));
    }
}
