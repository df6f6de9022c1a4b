package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.ModuleDescription;
import dev.sepia.core.source.ModulePath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Has OpenTofu read a module or a variables file. It runs no code of the module, and has no network or credential. */
@Component
public final class ModuleReader {
    private final OpenTofu openTofu;

    ModuleReader(OpenTofu openTofu) {
        this.openTofu = openTofu;
    }

    public static boolean isConfiguration(Path file) {
        return RootModule.isConfiguration(file);
    }

    /** The values are needed only where the source of a child module depends on a variable. */
    public ModuleDescription describe(
            RunDirectory run,
            ModulePath path,
            RunAccess access,
            Map<String, JsonNode> values,
            BooleanSupplier cancelled) {
        TofuCommands commands = openTofu.commands(RootModule.locate(run, path.value()), access, _ -> {}, cancelled);
        Json.MAPPER.writeValue(RunFiles.variables(run), values);
        SupervisedProcess show =
                commands.inspect(List.of("show", "-json", "-no-color", commands.variablesOption(), "-module=."));
        if (!TofuCommands.succeeded(show)) {
            throw commands.failure(show).ofPlan();
        }
        return ModuleDescription.of(Json.MAPPER.readTree(show.output()));
    }

    public Map<String, JsonNode> variableFile(
            RunDirectory run, String text, RunAccess access, BooleanSupplier cancelled) {
        return text.isBlank()
                ? Map.of()
                : new HclValues(openTofu.commands(new RootModule(run, ""), access, _ -> {}, cancelled)).file(text);
    }
}
