package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.UserFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an install and an update both take: the ref, the variables and the InstallConfig. */
final class PlanOptions {
    @Option(names = "--ref", paramLabel = "REF", description = "A branch, tag or commit.")
    @Nullable
    String ref;

    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Set a variable. It wins over --var-file.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--var-file",
            paramLabel = "FILE",
            description = "Variables from a .tfvars or .json file. Use this for secrets.")
    @Nullable
    Path variableFile;

    @Mixin
    OfferOptions offers = new OfferOptions();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "An InstallConfig as JSON: interfaceBlueprints, outputAllowlist and so on.")
    @Nullable
    Path configFile;

    @Option(
            names = "--runner-profile",
            paramLabel = "PROFILE",
            description = "sandbox, or for operators sandbox-open or host.")
    @Nullable
    String runnerProfile;

    @Option(names = "--start-empty", description = "Start from no state although the module declares a backend.")
    boolean startEmpty;

    @Option(names = "--no-manifest", description = "Ignore the repository's manifest, and install a plain module.")
    boolean noManifest;

    @Option(
            names = "--consume",
            paramLabel = "KEY=ID",
            description = "The Interface that an app is to use, where several fit what its manifest asks for.")
    Map<String, String> consumeChoices = new LinkedHashMap<>();

    /** The fields that both requests share. The ref is not among them, as each has it in another place. */
    ObjectNode request(String capsuleName, Supplier<JsonNode> currentConfig) throws IOException {
        ObjectNode request = Json.object();
        ObjectNode values = request.putObject("variables");
        if (variableFile != null) {
            String text = UserFiles.text(variableFile);
            // No HCL file starts with a brace, so this also serves a pipe, which has no telling name.
            if (variableFile.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                    || text.stripLeading().startsWith("{")) {
                addJson(Json.parseObject(text, variableFile.toString()), request);
            } else {
                request.put("variableFile", text);
            }
        }
        variables.forEach(values::put);
        ObjectNode config = installConfig(capsuleName, currentConfig);
        return config.isEmpty() ? request : request.set("installConfig", config);
    }

    /** Among a request's variables a null unsets one. In a file it is a value, as it is to OpenTofu. */
    private static void addJson(ObjectNode file, ObjectNode request) {
        ObjectNode nulls = Json.object();
        file.forEachEntry(
                (name, value) -> (value.isNull() ? nulls : request.withObjectProperty("variables")).set(name, value));
        if (!nulls.isEmpty()) {
            request.put("variableFile", nulls.toString());
        }
    }

    private ObjectNode installConfig(String capsuleName, Supplier<JsonNode> currentConfig) throws IOException {
        ObjectNode config = configFile == null ? Json.object() : UserFiles.jsonObject(configFile);
        offers.addTo(config, capsuleName, currentConfig);
        if (noManifest) {
            config.put("ignoreManifest", true);
        }
        if (!consumeChoices.isEmpty()) {
            consumeChoices.forEach(config.putObject("consumeChoices")::put);
        }
        if (runnerProfile != null) {
            config.put("runnerProfile", runnerProfile);
        }
        return startEmpty ? config.put("startEmpty", true) : config;
    }
}
