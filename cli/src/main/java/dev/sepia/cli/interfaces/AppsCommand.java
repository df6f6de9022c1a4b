package dev.sepia.cli.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "apps",
        description = "List the apps that you may open, and find the one for a file.",
        subcommands = {AppsCommand.ListLaunchers.class, AppsCommand.Open.class},
        footer = {"", "Example:", "  sepia apps open plan.md"})
public final class AppsCommand {
    @Command(name = "list", description = "List your launchers.")
    static final class ListLaunchers extends ClientCommand {
        @Option(names = "--sidebar", description = "Only those that ask for a place in the sidebar.")
        boolean sidebar;

        @Override
        protected Exit run(Session session) {
            session.list(
                    "launchers",
                    session.api()
                            .list("/workspaces/" + session.workspace() + "/launchers?sidebar=" + sidebar, "launchers")
                            .toList(),
                    List.of("NAME", "TITLE", "CATEGORY", "URL"),
                    app -> List.of(
                            Json.text(app, "name"),
                            Json.display(app.at(sidebar ? "/sidebar/label" : "/display/title")),
                            Json.display(app.at("/display/category")),
                            Json.display(app.at(sidebar ? "/sidebar/url" : "/url"))));
            return Exit.OK;
        }
    }

    @Command(name = "open", description = "Print the URL that opens a file in the app that suits it best.")
    static final class Open extends ClientCommand {
        @Parameters(paramLabel = "FILE", description = "The file's name, such as notes.md.")
        String fileName = "";

        @Option(
                names = "--id",
                paramLabel = "ID",
                description = "The id by which the app knows the file. By default its name.")
        @Nullable
        String id;

        @Option(names = "--mime-type", paramLabel = "TYPE", description = "Counts for more than the extension.")
        @Nullable
        String mimeType;

        @Option(
                names = "--with",
                paramLabel = "INTERFACE",
                description = "The name of the handler to use instead of the best.")
        @Nullable
        String with;

        @Override
        protected Exit run(Session session) {
            String query =
                    "?fileName=" + Api.escape(fileName) + "&fileId=" + Api.escape(requireNonNullElse(id, fileName))
                            + (mimeType == null ? "" : "&mimeType=" + Api.escape(mimeType));
            JsonNode handler = session.api()
                    .list("/workspaces/" + session.workspace() + "/file-handlers" + query, "fileHandlers")
                    .filter(candidate ->
                            with == null || Json.text(candidate, "name").equalsIgnoreCase(with.strip()))
                    .findFirst()
                    .orElseThrow(() -> Exit.FAILED.because("You have no app" + (with == null ? "" : " named " + with)
                            + " that opens " + fileName + ". Try --mime-type, or `sepia why` on the app's Interface."));
            session.result(handler, out -> out.line(Json.text(handler, "url")));
            return Exit.OK;
        }
    }
}
