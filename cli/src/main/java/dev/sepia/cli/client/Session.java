package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Style;
import dev.sepia.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One command's view of a server and of the terminal. It turns the names that people type into ids. */
public final class Session {
    private final Api api;
    private final Shell shell;
    private final Terminal terminal;
    private final boolean json;
    private @Nullable String workspace;

    Session(Login login, Shell shell, boolean json) {
        this.api = new Api(login);
        this.shell = shell;
        this.terminal = shell.terminal();
        this.json = json;
        this.workspace = login.workspace();
    }

    public Api api() {
        return api;
    }

    public Shell shell() {
        return shell;
    }

    public Terminal terminal() {
        return terminal;
    }

    public boolean wantsJson() {
        return json;
    }

    /** Where text for people goes. With {@code --json} it gives way, and leaves standard output to the document. */
    public Printer forPeople() {
        return json ? terminal.err() : terminal.out();
    }

    /** Prints the document with {@code --json}, and otherwise the text. */
    public void result(JsonNode document, Consumer<Printer> text) {
        if (json) {
            Json.pretty(document).lines().forEach(terminal.out()::line);
        } else {
            text.accept(terminal.out());
        }
    }

    /** Prints {@code {"<plural>":[...]}} with {@code --json}, and otherwise a table. */
    public void list(String plural, List<JsonNode> items, List<String> headings, Function<JsonNode, List<?>> row) {
        ObjectNode document = Json.object();
        document.putArray(plural).addAll(items);
        result(document, out -> {
            if (items.isEmpty()) {
                terminal.err().line("Nothing to list.");
            } else {
                List<List<?>> rows = new ArrayList<>();
                rows.add(headings.stream().map(Style.DIM::on).toList());
                items.forEach(item -> rows.add(row.apply(item)));
                out.table(rows);
            }
        });
    }

    /** The id of the Workspace that was named by id or handle, or of the caller's only one. */
    public String workspace() {
        if (workspace == null || !workspace.matches("ws_\\w+")) {
            workspace = findWorkspace(workspace);
        }
        return workspace;
    }

    /** A live Capsule by its name, or any by its id. */
    public JsonNode capsule(String nameOrId) {
        if (nameOrId.matches("cap_[0-9a-f]{20}")) {
            return api.get("/capsules/" + nameOrId).path("capsule");
        }
        String name = nameOrId.strip().toLowerCase(Locale.ROOT);
        return api.list("/workspaces/" + workspace() + "/capsules?name=" + Api.escape(name), "capsules")
                .filter(capsule -> Json.text(capsule, "name").equals(name))
                .findFirst()
                .orElseThrow(() ->
                        Exit.FAILED.because("No Capsule is named " + nameOrId + ". `sepia capsules list` shows them."));
    }

    public String capsuleId(String nameOrId) {
        return Json.text(capsule(nameOrId), "id");
    }

    private String findWorkspace(@Nullable String handle) {
        List<JsonNode> all = api.list("/workspaces", "workspaces").toList();
        List<JsonNode> matching = all.stream()
                .filter(candidate ->
                        handle == null || Json.text(candidate, "handle").equalsIgnoreCase(handle))
                .toList();
        if (matching.size() == 1) {
            return Json.text(matching.getFirst(), "id");
        }
        String handles =
                all.stream().map(candidate -> Json.text(candidate, "handle")).collect(Collectors.joining(", "));
        throw all.isEmpty()
                ? Exit.UNAUTHORIZED.because("You belong to no Workspace. Ask an admin to add you to one.")
                : Exit.USAGE.because("Set SEPIA_WORKSPACE to one of your Workspaces: " + handles + ".");
    }
}
