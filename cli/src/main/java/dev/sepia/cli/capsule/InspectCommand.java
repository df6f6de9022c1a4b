package dev.sepia.cli.capsule;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.interfaces.Offering;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "inspect",
        description = {
            "Show a module's variables, Outputs and manifest.",
            "It installs nothing, and runs none of the module's code."
        },
        footer = {"", "Example:", "  sepia inspect https://git.example.test/team/notes.git --ref v1.2.0"})
public final class InspectCommand extends ClientCommand {
    /** Each proposal, and the option of `sepia install` that confirms it. */
    private static final List<Map.Entry<String, String>> OPTIONS = List.of(
            Map.entry("endpointOutput", "--mcp"),
            Map.entry("delivery", "--delivery"),
            Map.entry("launcherOutput", "--launcher"),
            Map.entry("issuerVariable", "--issuer-var"),
            Map.entry("ownershipProofVariable", "--proof-var"));

    @Mixin
    Repository repository = new Repository();

    @Option(names = "--ref", paramLabel = "REF", description = "A branch, tag or commit.")
    @Nullable
    String ref;

    @Override
    protected Exit run(Session session) throws IOException {
        JsonNode reply = session.api()
                .post(
                        "/workspaces/" + session.workspace() + "/inspections?wait=20",
                        Json.object().set("source", repository.source(ref)));
        while (Json.text(reply.path("inspection"), "status").equals("running")) {
            reply = session.api().get("/inspections/" + Json.text(reply.path("inspection"), "id") + "?wait=20");
        }
        JsonNode inspection = reply.path("inspection");
        if (inspection.has("error")) {
            throw Exit.FAILED.because(Json.text(inspection.path("error"), "message"));
        }
        session.result(reply, out -> show(inspection, out));
        return Exit.OK;
    }

    private static void show(JsonNode inspection, Printer out) {
        out.line(Style.BOLD.on("Module " + Json.text(inspection, "path")), " at ", Json.text(inspection, "commit"));
        section(
                out,
                "Variables",
                inspection.path("variables"),
                variable -> List.of(
                        Json.text(variable, "name"),
                        Json.text(variable, "type"),
                        valueOf(variable),
                        variable.has("input") ? Json.text(variable.at("/input/label"), "en") : description(variable)));
        section(
                out,
                "Outputs",
                inspection.path("outputs"),
                output -> List.of(
                        Json.text(output, "name"),
                        output.path("sensitive").booleanValue(false) ? "sensitive" : "",
                        description(output)));
        section(
                out,
                "Providers",
                inspection.path("providers"),
                provider -> List.of(Json.text(provider, "source"), Json.text(provider, "versionConstraint")));
        JsonNode manifest = inspection.path("manifest");
        section(
                out,
                "Problems of the manifest",
                manifest.path("problems"),
                problem -> List.of(Json.text(problem, "path") + " " + Json.text(problem, "message")));
        section(
                out,
                "The manifest offers",
                manifest.at("/module/interfaces"),
                offered -> List.of(Json.text(offered, "name"), Json.text(offered.path("spec"), "type")));
        section(
                out,
                "The manifest asks for",
                manifest.at("/module/requires"),
                required -> List.of(Json.text(required, "kind"), Json.text(required.path("interface"), "type")));
        Offering.section(
                out,
                "Proposals: add those that are right to `sepia install`",
                OPTIONS.stream()
                        .flatMap(option -> inspection
                                .path("proposals")
                                .path(option.getKey())
                                .valueStream()
                                .map(candidate -> List.of(
                                        "  " + option.getValue() + " " + Json.text(candidate, "name"),
                                        Json.text(candidate, "reason"))))
                        .toList());
    }

    private static String valueOf(JsonNode variable) {
        if (variable.path("supplied").booleanValue(false)) {
            return "set by Sepia";
        }
        if (variable.path("required").booleanValue(false)) {
            return "required";
        }
        return variable.has("default") ? "= " + variable.get("default") : "optional";
    }

    private static String description(JsonNode block) {
        return Json.text(block, "description").strip().lines().findFirst().orElse("");
    }

    private static void section(Printer out, String heading, JsonNode items, Function<JsonNode, List<String>> cells) {
        Offering.section(
                out,
                heading,
                items.valueStream()
                        .map(item -> Stream.concat(Stream.of(""), cells.apply(item).stream())
                                .toList())
                        .toList());
    }
}
