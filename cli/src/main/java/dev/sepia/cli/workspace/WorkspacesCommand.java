package dev.sepia.cli.workspace;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.SavedLogin;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Shell;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "workspaces",
        description = "List, choose, create and rename Workspaces.",
        subcommands = {
            WorkspacesCommand.ListWorkspaces.class,
            WorkspacesCommand.Use.class,
            WorkspacesCommand.Create.class,
            WorkspacesCommand.Rename.class
        },
        footer = {"", "Examples:", "  sepia workspaces use research", "  sepia workspaces create lab --name \"The lab\""
        })
public final class WorkspacesCommand {
    @Command(name = "list", description = "List your Workspaces.")
    static final class ListWorkspaces extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "workspaces",
                    session.api().list("/workspaces", "workspaces").toList(),
                    List.of("HANDLE", "NAME", "ID"),
                    it -> List.of(Json.text(it, "handle"), Json.text(it, "displayName"), Json.text(it, "id")));
            return Exit.OK;
        }
    }

    @Command(name = "use", description = "Save a Workspace as the usual one of your login.")
    static final class Use extends ClientCommand {
        @Parameters(paramLabel = "HANDLE", description = "As `sepia workspaces list` shows it.")
        String handle = "";

        @Override
        protected Exit run(Session session) throws IOException {
            Shell shell = session.shell();
            SavedLogin saved = SavedLogin.read(shell)
                    .filter(it -> it.login().url().equals(session.api().url())
                            && shell.variable("SEPIA_WORKSPACE").isEmpty())
                    .orElseThrow(
                            () -> Exit.USAGE.because(
                                    "Your Workspace does not come from `sepia login`, so saving one would change nothing. Set SEPIA_WORKSPACE."));
            String id = session.findWorkspace(handle.strip());
            new SavedLogin(saved.login().in(id), saved.tokenId()).write(SavedLogin.requireFile(shell));
            return report(session, session.api().get("/workspaces/" + id), "Now using ");
        }
    }

    @Command(name = "create", description = "Create a Workspace that you own. Needs an operator.")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "HANDLE", description = "Letters, digits and dashes.")
        String handle = "";

        @Option(names = "--name", paramLabel = "NAME", description = "What people see. By default the handle.")
        @Nullable
        String name;

        @Override
        protected Exit run(Session session) {
            ObjectNode body = Json.object().put("handle", handle).put("displayName", name);
            return report(session, session.api().post("/workspaces", body), "Created ");
        }
    }

    @Command(name = "rename", description = "Change the name that people see. The handle stays.")
    static final class Rename extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The new name.")
        String name = "";

        @Override
        protected Exit run(Session session) throws InterruptedException {
            ObjectNode body = Json.object().put("displayName", name);
            return report(session, session.api().patch("/workspaces/" + session.workspace(), body), "Renamed to ");
        }
    }

    static String title(JsonNode workspace) {
        String name = Json.text(workspace, "displayName");
        String handle = Json.text(workspace, "handle");
        return name.equals(handle) ? handle : name + " (" + handle + ")";
    }

    private static Exit report(Session session, JsonNode reply, String done) {
        session.result(reply, out -> out.line(done, title(reply.path("workspace")), "."));
        return Exit.OK;
    }
}
