package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "state",
        description = "List, export and import a Capsule's state.",
        subcommands = {StateCommand.ListVersions.class, StateCommand.Export.class, StateCommand.Import.class},
        footer = {"", "Examples:", "  sepia state list notes", "  sepia state export notes -o notes.tfstate"})
public final class StateCommand {
    @Command(name = "list", description = "List a Capsule's StateVersions.")
    static final class ListVersions extends CapsuleCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "stateVersions",
                    stateVersions(session),
                    List.of("GENERATION", "ID", "KIND", "RUN", "CREATED"),
                    version -> List.of(
                            Json.text(version, "generation"),
                            Json.text(version, "id"),
                            Json.text(version, "kind"),
                            Json.text(version, "createdByRunId"),
                            Cells.time(Json.text(version, "createdAt"))));
            return Exit.OK;
        }
    }

    @Command(name = "export", description = "Print a Capsule's state file. It holds secrets in the clear.")
    static final class Export extends CapsuleCommand {
        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "VERSION",
                description = "A generation or id. Default: the current one.")
        @Nullable
        String version;

        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                description = "Write a new file that only you can read.")
        @Nullable
        Path output;

        @Override
        protected Exit run(Session session) throws IOException {
            String id = version == null
                    ? Json.text(session.capsule(nameOrId), "currentStateVersionId")
                    : stateVersionId(session, version);
            if (id.isEmpty()) {
                throw Exit.FAILED.because(nameOrId + " has no state yet.");
            }
            String path = "/state-versions/" + id + "/state";
            if (output != null) {
                save(session.api(), path, output);
            } else if (session.terminal().isAttended()) {
                session.terminal().out().paragraph("", Json.pretty(session.api().get(path)));
            } else {
                session.api().download(path, session.terminal().out().raw());
            }
            return Exit.OK;
        }

        /** The file appears only once it is whole, and never in place of one that may be the only copy of some state. */
        private static void save(Api api, String path, Path file) throws IOException {
            if (Files.exists(file)) {
                throw Exit.FAILED.because(file + " exists already. Name a new file.");
            }
            Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".state", "");
            try {
                try (OutputStream content = Files.newOutputStream(draft)) {
                    api.download(path, content);
                }
                Files.move(draft, file);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
    }

    @Command(
            name = "import",
            description = "Make a state file the Capsule's current state.",
            footer = {
                "",
                "Example, for a module that has its own backend:",
                "  tofu state pull > prod.tfstate",
                "  sepia state import prod prod.tfstate",
                "  sepia update prod"
            })
    static final class Import extends CapsuleCommand {
        @Parameters(index = "1", paramLabel = "FILE", description = "An OpenTofu or Terraform state file.")
        Path file = Path.of("");

        @Option(
                names = "--force",
                description = "Take it even if it is older than the current state, or of another lineage.")
        boolean force;

        @Override
        protected Exit run(Session session) throws IOException {
            JsonNode reply =
                    session.api().post(path(session) + "/state-versions?force=" + force, Files.readAllBytes(file));
            session.result(
                    reply,
                    out -> out.line(
                            "Imported as generation ",
                            Json.text(reply.path("stateVersion"), "generation"),
                            ". To plan from it: sepia update ",
                            nameOrId));
            return Exit.OK;
        }
    }
}
