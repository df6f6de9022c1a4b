package dev.sepia.activities.tofu;

import com.google.common.base.Splitter;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.tofu.ProviderSources.Use;
import dev.sepia.core.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code tofu init}: downloads child modules and providers, and runs none of their code. */
final class Initialization {
    private static final Pattern OUTGROWN =
            Pattern.compile("locked provider (\\S+) \\S+ does not match configured version constraint");

    private final RootModule module;
    private final TofuCommands commands;
    private final ProviderSources sources;
    private final String scope;

    Initialization(RootModule module, TofuCommands commands, ProviderSources sources) {
        this.module = module;
        this.commands = commands;
        this.sources = sources;
        this.scope = commands.access().cacheScope();
    }

    /** For a plan. Returns the providers that are now installed. */
    List<LockedProvider> install(ModuleOutline outline, @Nullable String keptLock) throws IOException {
        boolean ownLock = adoptOwnLock();
        if (!ownLock && keptLock != null) {
            UntrustedFiles.write(module.lockFile(), keptLock);
        }
        // Unless the backend is Sepia's override, init may not touch one.
        boolean backend = outline.declaresBackend();
        boolean encryption = outline.has(ModuleOutline.ENCRYPTION);
        Use use = ownLock && pinsOnlyArchives() ? Use.NO_CACHE : Use.CACHE_FIRST;
        Optional<CommandFailure> failure = init(use, backend, encryption, List.of());
        if (failure.isPresent() && !ownLock && keptLock != null) {
            String loosened = without(keptLock, failure.get());
            if (!loosened.equals(keptLock)) {
                commands.warn(
                        "The module now asks for other provider versions than the last Run used. Choosing again.");
                UntrustedFiles.write(module.lockFile(), loosened);
                failure = init(Use.CACHE_FIRST, backend, encryption, List.of());
            }
        }
        return finish(failure);
    }

    /** For an apply: exactly the reviewed providers, and the child modules of the bundle. */
    void restore(SavedPlan plan) throws IOException {
        Use use = sources.hasCached(scope, plan.providers()) ? Use.CACHE_ONLY : Use.CACHE_FIRST;
        finish(init(use, false, plan.encryption(), List.of("-get=false", "-lockfile=readonly")));
    }

    private List<LockedProvider> finish(Optional<CommandFailure> failure) throws IOException {
        if (failure.isPresent()) {
            throw failure.get().ofInit();
        }
        return sources.share(scope, module.providerFolder());
    }

    private Optional<CommandFailure> init(Use use, boolean backend, boolean encryption, List<String> options)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "init", "-json", "-input=false", "-lock=false", "-backend=" + backend, commands.variablesOption()));
        arguments.addAll(options);
        boolean cached = sources.hasCache(scope);
        Optional<CommandFailure> failure;
        UntrustedFiles.delete(module.defaultState());
        if (!backend) {
            // Providers that only the state still needs are installed too, and init has no -state option.
            Files.copy(RunFiles.priorState(module.run()), module.defaultState());
        }
        try (InitEnvironment environment = new InitEnvironment(commands, sources.configuration(scope, use))) {
            Map<String, String> variables = environment.prepare();
            variables.putAll(TofuCommands.encryptionEnvironment(encryption));
            List<Path> readable = new ArrayList<>(sources.folders(scope));
            readable.addAll(environment.folders());
            failure = commands.attempt(arguments, variables, readable);
        } finally {
            UntrustedFiles.delete(module.defaultState());
        }
        // A lock file made on another platform can vouch for a provider's archive, but not for an unpacked copy.
        if (cached
                && use != Use.NO_CACHE
                && failure.isPresent()
                && failure.get().message().contains("checksum")) {
            commands.warn("The lock file does not cover the cached copy of a provider. Downloading it again.");
            UntrustedFiles.delete(module.providerFolder());
            return init(Use.NO_CACHE, backend, encryption, options);
        }
        return failure;
    }

    /** Makes the repository's lock a plain file, since in a monorepo it is often a link. */
    private boolean adoptOwnLock() {
        Path lock = module.lockFile();
        if (!UntrustedFiles.staysInside(lock, module.run().source()) || !Files.isRegularFile(lock)) {
            UntrustedFiles.delete(lock);
            return false;
        }
        if (lock.toFile().length() > 1 << 20) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_module", module.nameOf(lock) + " is over 1 MiB. Create it again with tofu init.");
        }
        try {
            UntrustedFiles.write(lock, new String(Files.readAllBytes(lock), StandardCharsets.UTF_8));
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** OpenTofu takes an unpacked copy unchecked if the lock has no checksum of the kind that could check it. */
    private boolean pinsOnlyArchives() throws IOException {
        return Splitter.on('}')
                .splitToStream(Files.readString(module.lockFile()))
                .anyMatch(block -> block.contains("\"zh:") && !block.contains("\"h1:"));
    }

    /** Frees only the providers whose constraints have changed. The others stay at their versions. */
    private static String without(String lock, CommandFailure failure) {
        String rest = lock;
        for (Matcher outgrown = OUTGROWN.matcher(failure.message()); outgrown.find(); ) {
            rest = rest.replaceFirst("provider \"" + Pattern.quote(outgrown.group(1)) + "\" \\{[^}]*}", "");
        }
        return rest;
    }
}
