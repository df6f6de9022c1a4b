package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.blueprint.Blueprints;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.capsule.Capsules;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.installconfig.AdoptedManifest;
import dev.sepia.core.installconfig.CapsuleConfiguration;
import dev.sepia.core.installconfig.ContextVariables;
import dev.sepia.core.installconfig.InstallSettings;
import dev.sepia.core.output.OutputAllowlist;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Compiles a commit's manifest into the configuration that a plan works on. The Capsule adopts that configuration only
 * if the plan is approved and its apply succeeds.
 */
@Service
public class Manifests {
    private final Capsules capsules;
    private final Declarations declarations;
    private final Blueprints blueprints;
    private final ContextVariables context;
    private final Provisions provisions;
    private final ConsumedInterfaces consumed;

    Manifests(
            Capsules capsules,
            Declarations declarations,
            Blueprints blueprints,
            ContextVariables context,
            Provisions provisions,
            ConsumedInterfaces consumed) {
        this.capsules = capsules;
        this.declarations = declarations;
        this.blueprints = blueprints;
        this.context = context;
        this.provisions = provisions;
        this.consumed = consumed;
    }

    public Optional<ManifestFile> read(Path checkout) throws IOException {
        return ManifestFile.read(checkout, declarations);
    }

    /** For a commit that has no manifest. */
    public CapsuleConfiguration compile(Capsule capsule, CapsuleConfiguration configuration) {
        InstallSettings settings = configuration.settings().withoutManifest();
        return configuration.with(
                settings,
                configuration.variables().supplying(context.of(capsule, settings.installContextVariableMapping())));
    }

    /** The configuration's variable file must have been read. */
    @Transactional
    public CapsuleConfiguration compile(
            Capsule capsule, CapsuleConfiguration configuration, ManifestFile file, ModuleFit fit) {
        ManifestFile.requireNone(fit.problems());
        capsules.lock(capsule.id());
        InstallSettings settings = configuration.settings();
        ModuleManifest module = fit.manifest();

        var inputs = new InputValues(capsule, fit, configuration.variables().chosen());
        Provisions.Provided provided = provisions.provide(inputs);
        var supplied = new TreeMap<>(context.of(capsule, fit.context()));
        supplied.putAll(provided.variables());
        supplied.putAll(context.of(capsule, settings.installContextVariableMapping()));
        inputs.derived(supplied.keySet()).forEach(supplied::putIfAbsent);

        var adopted = new AdoptedManifest(
                file.requireValid().apiVersion().wireName(),
                requireNonNull(file.digest()),
                List.of(),
                List.of(),
                List.copyOf(module.secretVariables()),
                module.asksForAccess(),
                consumed.pick(capsule, module.requires(Requirement.Consume.class), settings),
                provided.signIn(),
                module.sourceBuild());
        List<InterfaceBlueprint> offered = blueprints.accept(
                module.interfaces().stream().map(OfferedInterface::blueprint).toList(), capsule.createdBy());
        return configuration.with(
                settings.adopt(adopted, offered, allowlistOf(module)),
                configuration.variables().supplying(supplied));
    }

    private static OutputAllowlist allowlistOf(ModuleManifest module) {
        var entries = new TreeMap<String, OutputAllowlist.Entry>();
        module.interfaces().stream()
                .flatMap(offered -> offered.outputs().values().stream())
                // The allowlist never publishes such a name, so requiring it would fail after every apply.
                .filter(output -> !OutputAllowlist.isNamedLikeSecret(output.outputName()))
                .forEach(output -> entries.put(
                        output.outputName(),
                        new OutputAllowlist.Entry(output.outputName(), output.outputType(), true, false)));
        return new OutputAllowlist(entries);
    }
}
