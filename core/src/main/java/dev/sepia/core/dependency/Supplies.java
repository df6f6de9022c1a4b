package dev.sepia.core.dependency;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.CapsuleStatus;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.json.Json;
import dev.sepia.core.output.Output;
import dev.sepia.core.output.Outputs;
import dev.sepia.core.plan.GuardedInput;
import dev.sepia.core.run.Run;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.Runs;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What a consumer's producers offer now, and what its plans took. The former is part of the saved-plan guard. */
@Component
class Supplies implements GuardedInput {
    private final DependencyRepository dependencies;
    private final Capsules capsules;
    private final Outputs outputs;
    private final Runs runs;
    private final Vault vault;

    Supplies(DependencyRepository dependencies, Capsules capsules, Outputs outputs, Runs runs, Vault vault) {
        this.dependencies = dependencies;
        this.capsules = capsules;
        this.outputs = outputs;
        this.runs = runs;
        this.vault = vault;
    }

    private record Readings(List<Reading> all) {}

    @Override
    public String name() {
        return "dependency_outputs";
    }

    @Override
    public String fingerprint(Capsule capsule) {
        return Json.digest(of(capsule).stream()
                .map(supply -> List.of(
                        supply.dependency().id(),
                        supply.settled(),
                        supply.reading().digest()))
                .toList());
    }

    List<Supply> of(Capsule consumer) {
        return dependencies.ofConsumer(consumer.id()).stream().map(this::supply).toList();
    }

    void keep(RunId plan, List<Reading> readings) {
        vault.put(readingsOf(plan), new Readings(readings));
    }

    /** What the plan behind the consumer's state took, or nothing if no apply is behind it. */
    Optional<List<Reading>> deployed(Capsule consumer) {
        Optional<Run> apply = consumer.status() == CapsuleStatus.ERROR
                ? runs.lastStartedApply(consumer.id())
                : runs.lastSuccessfulApply(consumer.id());
        return apply.map(run -> vault.find(readingsOf(run.planRunId()), Readings.class)
                .map(Readings::all)
                .orElse(List.of()));
    }

    /** The names of the producers that now yield something else than the consumer was last applied with. */
    List<String> changed(Capsule consumer, List<Reading> now) {
        List<Reading> deployed = deployed(consumer).orElse(List.of());
        return now.stream()
                .filter(reading -> deployed.stream().noneMatch(reading::yieldsTheSameAs))
                .map(Reading::producerName)
                .distinct()
                .toList();
    }

    private Supply supply(Dependency dependency) {
        Capsule producer = capsules.get(dependency.producerCapsuleId());
        Output output = outputs.current(producer.id()).orElse(null);
        boolean settled = output != null
                && producer.status() == CapsuleStatus.ACTIVE
                && runs.lastSuccessfulApply(producer.id()).map(Run::id).equals(Optional.of(output.runId()));
        return new Supply(dependency, producer, output, settled);
    }

    private static SealedName readingsOf(RunId plan) {
        return SealedName.of("readings", plan);
    }
}
