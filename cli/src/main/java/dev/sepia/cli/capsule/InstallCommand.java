package dev.sepia.cli.capsule;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.credential.StoredCredentials;
import dev.sepia.cli.run.Change;
import dev.sepia.cli.run.Consent;
import dev.sepia.cli.run.Run;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "install",
        description = {"Install an OpenTofu module from Git.", "Plans it, shows what would change, asks, and applies."},
        footer = {
            "",
            "Examples:",
            "  sepia install https://git.example.test/team/notes.git --mcp mcp_url",
            "  sepia install git@git.example.test:team/infra.git --ref v1.2.0 \\",
            "      --path envs/prod --name prod --var-file prod.tfvars --yes"
        })
public final class InstallCommand extends ClientCommand {
    @Mixin
    Repository repository = new Repository();

    @Option(names = "--name", paramLabel = "NAME", description = "The Capsule's name. Default: the repository's.")
    @Nullable
    String name;

    @Option(names = "--credential", paramLabel = "NAME", description = "Bind a stored provider credential to it.")
    List<String> credentials = new ArrayList<>();

    @Mixin
    PlanOptions options = new PlanOptions();

    @Mixin
    ProducerOptions producers = new ProducerOptions();

    @Mixin
    Consent consent = new Consent();

    @Override
    protected Exit run(Session session) throws IOException, InterruptedException {
        String capsuleName = name != null ? name.strip().toLowerCase(Locale.ROOT) : nameFrom(repository.location());
        ObjectNode request = options.request(capsuleName, Json::object);
        producers
                .requests(session)
                .forEach(dependency -> request.withArrayProperty("dependencies").add(dependency));
        request.putObject("capsule").put("name", capsuleName);
        request.set("source", repository.source(options.ref));
        if (!credentials.isEmpty()) {
            ArrayNode ids = request.withObjectProperty("options").putArray("providerBindingConnectionIds");
            credentials.stream().map(new StoredCredentials(session)::id).forEach(ids::add);
        }
        JsonNode install = session.api()
                .post("/workspaces/" + session.workspace() + "/install-plans", request)
                .path("installPlan");
        return new Change(session).carryOut(Run.fetch(session.api(), Json.text(install, "planRunId")), consent);
    }

    /** The repository's name, also from the address of a page that shows one of its branches or folders. */
    static String nameFrom(String url) {
        String repository = url.strip()
                .replaceFirst("[?#].*", "")
                .replaceFirst("(://[^/]+/[^/]+/.+?)(/-)?/(tree|blob)/.*", "$1")
                .replaceFirst("(?i)/?\\.git(//.*)?/*$|/+$", "");
        String name = repository
                .replaceFirst(".*[/:]", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("(%\\p{XDigit}{2}|[^a-z0-9._-])+", "-")
                .replaceFirst("^[._-]+", "");
        if (name.isEmpty()) {
            throw Exit.USAGE.because("That URL suggests no name for the Capsule. Give one with --name.");
        }
        return name;
    }
}
