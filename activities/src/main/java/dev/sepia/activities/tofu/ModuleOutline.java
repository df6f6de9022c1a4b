package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.activities.tofu.BlockScanner.Block;
import dev.sepia.core.error.ErrorCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Which blocks a root module has. It spares OpenTofu starts, and finds the backend, which OpenTofu does not report. */
final class ModuleOutline {
    static final String ENCRYPTION = "terraform.encryption";
    static final String EPHEMERAL_VARIABLE = "variable.ephemeral";
    static final String SENSITIVE_VARIABLE = "variable.sensitive";

    private static final long LARGEST_FILE = 32 << 20;
    private static final Set<String> BACKENDS = Set.of("terraform.backend", "terraform.cloud");
    private static final Set<String> NEEDING_INIT =
            Set.of("module", "provider", "check", "ephemeral", "terraform.required_providers");

    /** The first place of each kind of block. */
    private final Map<String, String> places = new LinkedHashMap<>();

    private final Set<String> variables = new HashSet<>();
    private boolean usesProviders;

    private ModuleOutline() {}

    static ModuleOutline of(RootModule module) throws IOException {
        ModuleOutline outline = new ModuleOutline();
        List<Path> files = module.configurationFiles();
        for (Path file : files) {
            String name = module.nameOf(file);
            Path replacement = Path.of(file.toString().replaceFirst("\\.tf(\\.json)?$", ".tofu$1"));
            if (!replacement.equals(file) && Files.exists(replacement)) {
                continue;
            }
            if (!UntrustedFiles.staysInside(file, module.run().source())
                    || !Files.isRegularFile(file)
                    || Files.size(file) > LARGEST_FILE) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "invalid_module",
                        name + " must be a file of at most 32 MiB, or a link to one in the repository.");
            }
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\uFEFF", "");
            Consumer<Block> found = block -> outline.add(name, block);
            if (name.endsWith(".json")) {
                BlockScanner.scanJson(text, found);
            } else {
                BlockScanner.scanHcl(text, found);
            }
        }
        return outline;
    }

    boolean has(String kind) {
        return places.containsKey(kind);
    }

    boolean declaresBackend() {
        return BACKENDS.stream().anyMatch(this::has);
    }

    boolean declaresAll(Set<String> names) {
        return variables.containsAll(names);
    }

    boolean needsInit() {
        return usesProviders || declaresBackend() || NEEDING_INIT.stream().anyMatch(this::has);
    }

    /** Names the first block that shows that the module has kept state before. */
    Optional<String> stateBlock() {
        return places.entrySet().stream()
                .filter(place ->
                        BACKENDS.contains(place.getKey()) || place.getKey().equals(ENCRYPTION))
                .map(place ->
                        place.getValue() + " has its own " + place.getKey().replace("terraform.", "") + " block")
                .findFirst();
    }

    private void add(String file, Block block) {
        places.putIfAbsent(block.kind(), file + ":" + block.line());
        switch (block.kind()) {
            case "variable" -> variables.add(block.label());
            case "resource", "data" -> usesProviders |= !block.label().startsWith("terraform_");
            default -> {}
        }
    }
}
