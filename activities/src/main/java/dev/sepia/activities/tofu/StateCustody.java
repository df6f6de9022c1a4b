package dev.sepia.activities.tofu;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.state.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sees to it that a module plans from the state that Sepia holds, wherever its author meant to keep it. */
final class StateCustody {
    /** Merged over a module's encryption block. Sepia seals state and plans itself, and must be able to read them. */
    static final String NO_ENCRYPTION = """
            method "unencrypted" "sepia" {}
            state { method = method.unencrypted.sepia }
            plan { method = method.unencrypted.sepia }
            """;

    private static final List<String> COMMITTED =
            List.of("terraform.tfstate", "terraform.tfstate.d", ".terraform/terraform.tfstate");

    private StateCustody() {}

    /** Puts the prior state in place, and returns it. */
    static StateFile take(RootModule module, ModuleOutline outline, PlanRequest request) throws IOException {
        RunDirectory run = module.run();
        if (request.priorState() != null) {
            Files.copy(request.priorState(), RunFiles.priorState(run), StandardCopyOption.REPLACE_EXISTING);
        } else {
            if (!request.startEmpty()) {
                refuseStateElsewhere(module, outline);
            }
            // Without a file to start from, OpenTofu's saves during an apply hold only the latest resource.
            Files.write(RunFiles.priorState(run), StateFile.empty());
        }
        Files.copy(RunFiles.priorState(run), RunFiles.state(run));
        Stream.of(module.dataFolder(), module.defaultState(), module.folder().resolve("terraform.tfstate.d"))
                .forEach(UntrustedFiles::delete);
        if (outline.declaresBackend()) {
            overrideBackend(module);
        }
        return StateFile.read(RunFiles.priorState(run));
    }

    private static void refuseStateElsewhere(RootModule module, ModuleOutline outline) {
        Optional<String> evidence = outline.stateBlock()
                .or(() -> COMMITTED.stream()
                        .map(module.folder()::resolve)
                        .filter(file -> Files.exists(file, NOFOLLOW_LINKS))
                        .map(file -> "The repository holds " + module.nameOf(file))
                        .findFirst());
        if (evidence.isPresent()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "state_elsewhere",
                    evidence.get() + ", so this module may already manage resources that Sepia would create again."
                            + " Import its state into the Capsule, or set startEmpty to start without it.");
        }
    }

    /** The last override file in alphabetical order wins, so this one is named to follow every file of the module. */
    private static void overrideBackend(RootModule module) {
        String state = module.folder().relativize(RunFiles.state(module.run())).toString();
        UntrustedFiles.write(
                Path.of(module.configurationFiles().getLast() + "_sepia_override.tofu"),
                "terraform {\n  backend \"local\" {\n    path = %s\n  }\n}\n".formatted(Quoting.hcl(state)));
    }
}
