package dev.sepia.activities.step;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.sepia.activities.archive.Archives;
import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.tofu.LockedProvider;
import dev.sepia.activities.tofu.OpenTofu;
import dev.sepia.activities.tofu.PlanMode;
import dev.sepia.activities.tofu.PlanRequest;
import dev.sepia.activities.tofu.PlanResult;
import dev.sepia.activities.tofu.RunAccess;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.change.Change;
import dev.sepia.core.change.Turn;
import dev.sepia.core.change.Turn.Attempt;
import dev.sepia.core.dependency.Feeds;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.KnownSecrets;
import dev.sepia.core.plan.Planning;
import dev.sepia.core.run.RunType;
import dev.sepia.core.source.Sources;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.state.StateVersions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Plans a snapshot against the Capsule's current state. */
@Component
class PlanStep {
    private final OpenTofu openTofu;
    private final Planning planning;
    private final Sources sources;
    private final StateVersions states;
    private final RunAccesses accesses;
    private final Feeds feeds;
    private final ManifestStep manifests;

    PlanStep(
            OpenTofu openTofu,
            Planning planning,
            Sources sources,
            StateVersions states,
            RunAccesses accesses,
            Feeds feeds,
            ManifestStep manifests) {
        this.openTofu = openTofu;
        this.planning = planning;
        this.sources = sources;
        this.states = states;
        this.accesses = accesses;
        this.feeds = feeds;
        this.manifests = manifests;
    }

    Turn run(Attempt attempt, RunDirectory directory, Watch watch) throws IOException {
        Change change = attempt.change();
        Planning.Inputs stored = planning.inputs(attempt);
        Feeds.Feed feed = feeds.feed(attempt, stored.capsule(), stored.configuration());
        Archives.unpack(sources.archive(requireNonNull(change.snapshotId())), directory.source());
        ManifestStep.Prepared prepared = manifests.prepare(change, stored.with(feed.configuration()), directory, watch);
        Planning.Inputs inputs = prepared.inputs();
        RunAccess access = accesses.of(attempt.run(), inputs.configuration(), inputs.guard());

        PlanResult result = openTofu.plan(
                directory, request(change, prepared, feed, access, directory), watch::log, watch::mustStop);
        watch.flush();

        Set<String> credentials = access.providerCredentials().secrets();
        var secrets = new KnownSecrets(Sets.union(result.variableSecrets(), credentials), result.outputSecrets());
        CapsuleConfiguration planned =
                inputs.configuration().planned(result.variables(), secrets, result.providerLock());
        Map<String, String> providers =
                result.providers().stream().collect(Collectors.toMap(LockedProvider::source, LockedProvider::version));
        return planning.finish(
                attempt,
                inputs,
                new Planning.Result(
                        planned, result.diff(), result.outputs(), result.bundle(), openTofu.version(), providers));
    }

    private PlanRequest request(
            Change change, ManifestStep.Prepared prepared, Feeds.Feed feed, RunAccess access, RunDirectory directory)
            throws IOException {
        Planning.Inputs inputs = prepared.inputs();
        CapsuleConfiguration configuration = inputs.configuration();
        return PlanRequest.builder(access)
                .modulePath(prepared.path().value())
                .mode(mode(change.type()))
                .inheritedVariables(configuration.variables().belowFile())
                .variableFile(configuration.variables().file())
                .variables(configuration.strictVariables())
                .producerStates(feed.remoteStates())
                .priorState(priorState(inputs.capsule(), directory))
                .startEmpty(configuration.settings().startEmpty())
                .providerLock(configuration.providerLock())
                .allowedProviders(inputs.allowedProviders())
                .imports(inputs.imports().stream()
                        .map(wanted -> new PlanRequest.Import(wanted.address(), wanted.id()))
                        .toList())
                .build();
    }

    private @Nullable Path priorState(Capsule capsule, RunDirectory directory) throws IOException {
        StateVersionId current = capsule.deployment().stateVersionId();
        if (current == null) {
            return null;
        }
        Path file = directory.privateFile("current.tfstate");
        Files.copy(states.content(current), file);
        return file;
    }

    private static PlanMode mode(RunType type) {
        return switch (type) {
            case PLAN, APPLY -> PlanMode.NORMAL;
            case DESTROY_PLAN, DESTROY_APPLY -> PlanMode.DESTROY;
            case DRIFT_CHECK -> PlanMode.DRIFT;
        };
    }
}
